"""Bundled shape sets, modes and packs. Data only."""
