"""Bringing the parsed JSON of older files up to date. No other code knows older versions."""
