"""A game being played, with no window: its options, players, rounds, results and saving."""
