"""Loads verbs and hooks, and keeps a faulty one from stopping the rest."""
