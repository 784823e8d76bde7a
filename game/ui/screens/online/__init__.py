"""Playing online. Nothing here is imported until the player hosts or joins."""
