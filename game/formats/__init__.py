"""Documents, and their conversion to and from text and engine values."""
