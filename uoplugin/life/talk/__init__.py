"""Who speaks when, and in what words."""
