"""The model that looks in on a heartbeat and may rewrite the stack."""
