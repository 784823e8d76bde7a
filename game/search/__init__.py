"""Reachable placements, the bot and the prover."""
