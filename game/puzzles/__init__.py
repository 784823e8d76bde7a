"""Making puzzles: many are drafted, and the one that best meets its brief is kept."""
