"""The user's folder: settings, stacks, their history, and watching them for saves."""
