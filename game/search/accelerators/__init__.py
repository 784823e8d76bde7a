"""Bounds and faster copies of the rules, which make searches quicker and change no answer.

Each states what it knows to the gate, `game.engine.rules.gate`, and is used only if that admits
the level.
"""
