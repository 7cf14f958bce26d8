"""What a character remembers of people, and of its own life."""
