"""The `uoplugin` command."""
