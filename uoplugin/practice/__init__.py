"""A small shard in memory that speaks real packets on simulated time."""
