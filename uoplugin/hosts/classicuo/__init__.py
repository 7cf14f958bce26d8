"""Playing inside ClassicUO, and getting installed there."""
