"""The rules. No window, file, clock or global state."""
