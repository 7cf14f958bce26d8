"""The one character with a staff account, and the bounds on it."""
