"""Choosing a placement: how the bots judge boards, and carry out their plans."""
