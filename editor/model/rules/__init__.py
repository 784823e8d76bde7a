"""Edits to a level's mode and goal."""
