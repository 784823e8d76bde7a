"""Playing a pack with chapters."""
