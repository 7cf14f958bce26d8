"""The core that plays a stack. It has no I/O, thread or clock of its own."""
