"""Widgets, fields, lists and layout. They know nothing of the game."""
