"""The Specials tab: the shelf, each special, each reaction, and the sandbox."""
