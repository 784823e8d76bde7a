"""The well and its settled cells, as sets of bits."""
