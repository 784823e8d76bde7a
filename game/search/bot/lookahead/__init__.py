"""The Versus bots' search through the pieces in view, for attacks and long chains."""
