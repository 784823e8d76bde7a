"""Making puzzles: each is built backwards from its win, and then put to the prover."""
