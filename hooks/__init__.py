"""The shipped hooks. Copy one to your home to change it."""
