"""The search of `LookaheadBot`: its tree, and the tactics that value its branches."""
