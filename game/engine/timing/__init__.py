"""A game in time: ticks, held keys, lock delay and events."""
