"""Bounds and faster copies of the rules. `gate` decides which of them a level may use."""
