"""The operating system: systemd, power, locks, memory and logs."""
