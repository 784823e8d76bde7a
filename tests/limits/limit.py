"""A limit that the docs state, with the way to try it."""

from collections.abc import Callable
from typing import Any, NamedTuple

TABLE = "file-format"
FILE = "FILE"


class Limit(NamedTuple):
    last: float
    """The code's own figure, which is still accepted."""
    says: str
    """The docs' words. `{}` stands for the figure."""
    make: Callable[[Any], Any]
    """Gives the input of a size, as bytes or as a JSON value."""
    step: float = 1
    """To the first size that is refused."""
    page: str = TABLE
    unit: float = 1
    """Of the docs' figure."""
    cause: str = ""
    """Words of the refusal. Without them, it must give the figure."""
    command: tuple[str, ...] | None = ("check", FILE)
    """With None, `make` tries the size and gives any refusal."""

    @property
    def past(self):
        return self.last + self.step

    @property
    def figure(self):
        figure = self.last if self.unit == 1 else round(self.last / self.unit)
        powers = {10**18: "10^18", -(2**63): "-2^63", 2**64 - 1: "2^64 - 1"}
        return powers.get(figure) or f"{figure:,}"

    def is_named_in(self, refusal):
        words = [self.cause] if self.cause else [self.figure, str(self.last)]
        return any(word in refusal for word in words)


def span(name, least, most, says, make, **more):
    """Both ends. `says` has a `{}` for each."""
    low, high = Limit(least, "", make, **more), Limit(most, "", make, **more)
    return {
        f"{name}, least": low._replace(says=says.format("{}", high.figure), step=-low.step),
        f"{name}, most": high._replace(says=says.format(low.figure, "{}")),
    }
