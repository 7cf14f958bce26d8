"""Packets that the shard sends, by topic."""
