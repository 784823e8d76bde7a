"""Scores, friends' results, progress and lifetime totals, in one SQLite database."""
