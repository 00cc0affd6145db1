"""From lines to clips: the shipped ones, else the cache, else pyttsx3."""
