"""The project's own random numbers, the same on every machine and Python version."""

_MASK = (1 << 64) - 1


class Rng:
    """SplitMix64. Stored games depend on this exact sequence."""

    __slots__ = ("_state",)

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = (seed ^ stream * 0xD1342543DE82EF95) & _MASK

    def below(self, bound: int) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return (mixed ^ mixed >> 31) * bound >> 64
