"""Verifying, statistics and undo, all from a game's inputs."""
