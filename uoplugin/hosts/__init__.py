"""The places where a core can play."""
