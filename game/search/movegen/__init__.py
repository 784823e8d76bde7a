"""Move generation: the placements that a piece can reach, and the keys that lead there."""
