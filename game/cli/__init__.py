"""The `blockfall` command."""
