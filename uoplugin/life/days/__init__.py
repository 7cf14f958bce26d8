"""Where a character goes, when, and with whom."""
