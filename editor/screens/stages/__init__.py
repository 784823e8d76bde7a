"""The Stages tab, and the strip that chooses a stage."""
