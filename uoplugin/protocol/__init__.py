"""Packets, each defined once for both directions and every client version."""
