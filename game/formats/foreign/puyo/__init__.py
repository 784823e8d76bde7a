"""Links to Puyo puzzles."""
