"""Make puzzles: the settings, the pack as pictures with its curve, and the chosen puzzle."""
