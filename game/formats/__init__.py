"""Documents: reading them, writing them, and building the engine's levels from them.

`sources` turns bytes into JSON, and `documents.read_data` shows the steps from there on.
"""
