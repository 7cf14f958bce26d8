"""Scenes: a situation in YAML, and what a stack is expected to make of it."""
