"""The instinct language: from YAML text to a checked, compiled stack."""
