"""Other communities' formats."""
