"""What is said about town, and how it travels."""
