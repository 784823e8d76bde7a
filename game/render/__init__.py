"""Pictures and words made without a window."""
