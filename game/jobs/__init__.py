"""Work done in other processes, so that no frame waits for it."""
