"""What the character knows, rebuilt from packets."""
