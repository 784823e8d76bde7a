"""Edits to specials and reactions, and the boards that show what they do."""
