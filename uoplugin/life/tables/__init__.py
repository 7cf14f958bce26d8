"""The tables of the archive, a file for each store. They run at every opening."""
