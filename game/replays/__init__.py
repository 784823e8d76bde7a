"""What can be learnt from a game's inputs, as it is played or afterwards."""
