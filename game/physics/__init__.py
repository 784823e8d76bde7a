"""Rigid bodies on pymunk: the tower, and debris. Lengths are in cells, y upward."""
