"""Reasons why a position cannot be won. Each rests on traits that the level's rules promise."""
