"""The game's music and sound effects as code. `python -m scripts.sound` renders them all."""
