"""The Shapes tab."""
