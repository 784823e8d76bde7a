"""A playtest of a level's document: its parts, the changes that may help, and its rounds."""
