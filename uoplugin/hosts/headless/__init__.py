"""Playing with no client: the login, the connection, and what a client does by itself."""
