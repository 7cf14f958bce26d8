"""A small shard with ServUO's timings, messages and order of packets, one ability a file."""
