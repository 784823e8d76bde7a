"""The shape and level editor."""
