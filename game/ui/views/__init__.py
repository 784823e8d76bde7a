"""Wells, cells, towers and figures, drawn from the game's values."""
