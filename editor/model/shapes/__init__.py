"""Edits to the shapes of a set."""
