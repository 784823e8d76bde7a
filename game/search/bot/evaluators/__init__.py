"""What a board or a placement is worth to a bot. Higher is always better."""
