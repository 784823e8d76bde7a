"""Changes that the prover finds for a puzzle."""
