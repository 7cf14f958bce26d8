"""The shipped stacks."""
