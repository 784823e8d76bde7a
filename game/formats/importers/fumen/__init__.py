"""Fumen: boards of 10 columns, page by page."""
