"""Playing on a shard with no client."""
