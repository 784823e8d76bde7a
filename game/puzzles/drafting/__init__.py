"""Inventing a board, and moves that do something worth seeing on it."""
