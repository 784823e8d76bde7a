"""The documents and their fields."""
