"""Edits to a level's well and board."""
