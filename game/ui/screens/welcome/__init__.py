"""The first minutes of a first start."""
