"""One module for each piece of music: its notes, its arrangement and its balance."""
