"""One character's core, joined to its home, hooks and mind."""
