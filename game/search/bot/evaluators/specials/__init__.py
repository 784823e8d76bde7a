"""What a level's specials and reactions add to a board's value, read from its own pictures."""
