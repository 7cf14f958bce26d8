"""YAML instincts for Ultima Online. Verbs and hooks import from `uoplugin.api`."""
