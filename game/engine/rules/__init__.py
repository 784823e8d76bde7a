"""What a level asks for, and what follows when a piece locks."""
