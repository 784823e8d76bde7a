"""The parts of the pack editor."""
