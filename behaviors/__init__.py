"""The shipped verbs, one ability a file. Copy one to your home to change it."""
