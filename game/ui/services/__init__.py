"""Work that goes on beside the screens: sound, and reading files."""
