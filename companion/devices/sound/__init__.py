"""The speaker: choosing a card, and mixing speech, effects and music."""
