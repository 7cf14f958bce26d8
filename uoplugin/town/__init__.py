"""A cast of characters that fills the streets of a shard."""
