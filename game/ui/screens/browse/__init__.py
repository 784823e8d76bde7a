"""Choosing what to play: the library, packs, scores and custom games."""
