"""What the posts and the sill of a well are made of."""

from typing import NamedTuple


class Housing(NamedTuple):
    colors: tuple[str, ...]
    """Of its blocks, in turn."""
    length: float
    """Of a block, in widths of a post."""
    joint: str
    """The colour between blocks."""
    cap: str
    """The colour of the sill, and of the top of each post."""
    stud: str = ""
    """The colour of a bolt or a lamp on each block."""


PLAIN_HOUSING = Housing(("#2c3352",), 1000, "#2c3352", "#39416a")
BRICK = Housing(("#8f4a42", "#7c3f3d", "#9a5546"), 0.8, "#3a2430", "#8a8496")
SANDSTONE = Housing(("#b9865a", "#a87650"), 2.2, "#5c3a34", "#cf9f68")
TIMBER = Housing(("#74492e", "#684028"), 5, "#2b1a14", "#5d5a63", "#b9b2ae")
GIRDER = Housing(("#d9a12e", "#2b2a33"), 1.4, "#2b2a33", "#66728c")
BAMBOO = Housing(("#6f9a55", "#7ea65a"), 3.4, "#34512f", "#b39a66")
CANDY = Housing(("#d9485a", "#eadfd2"), 1.6, "#8c3140", "#d9a23f")
HULL = Housing(("#5d6788", "#535c7c"), 3.6, "#232741", "#8b95b8", "#7df0e0")
SLATE = Housing(("#566474", "#4a5767", "#617081"), 1.7, "#232c38", "#dbe9f2")
GRANITE = Housing(("#4d5674", "#434b68"), 2.6, "#1f2438", "#747d9e", "#ffcf7a")
