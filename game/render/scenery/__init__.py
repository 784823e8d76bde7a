"""What lies behind a game: a backdrop for each family of modes, and its colours at each level."""
