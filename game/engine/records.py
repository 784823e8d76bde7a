"""Named tuples, for the paths that run for every placement."""

from_fields = tuple.__new__
"""Makes one from its class and a tuple of all its fields, in a third of the time."""
