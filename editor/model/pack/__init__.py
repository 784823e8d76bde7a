"""Edits and proofs for all the levels of a pack."""
