"""Documents that a person typed, and how they are told from those that the game stored."""
