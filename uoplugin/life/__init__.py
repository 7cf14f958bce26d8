"""What a character is and keeps, and what a cast of them shares."""
