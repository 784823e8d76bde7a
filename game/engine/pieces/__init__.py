"""Shapes, and how a piece moves and turns in a well."""
