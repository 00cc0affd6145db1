"""All that a game may do: speak, ask, deal and report. Nothing here touches a device."""
