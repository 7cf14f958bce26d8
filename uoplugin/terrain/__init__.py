"""The ground: what the game files say of it, where one can step, and routes across it."""
