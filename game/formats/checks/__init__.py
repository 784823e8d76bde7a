"""Errors and warnings that lie between a document's fields."""
