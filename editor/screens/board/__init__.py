"""The Board tab."""
