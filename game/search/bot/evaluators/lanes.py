"""Many small numbers side by side in one integer, one for each place of a set of cells."""

_DIGITS_AS_NUMBERS = bytes.maketrans(b"01", b"\0\1")


class Lanes:
    def __init__(self, largest: int) -> None:
        """No number will be over `largest`."""
        self.bits = 8 if largest < 128 else 16
        """Of each lane. Its top bit is kept free."""
        self._encoding = "ascii" if self.bits == 8 else "utf-16-be"
        self._digits = largest.bit_length()

    def ones(self, cells: int) -> int:
        """1 at the cells, and 0 elsewhere."""
        return int.from_bytes(f"{cells:b}".encode(self._encoding).translate(_DIGITS_AS_NUMBERS))

    def largest(self, numbers: int, places: int, count: int) -> list[int]:
        """So many of the places, or all: those with the largest numbers."""
        bits, ones = self.bits, self.ones(places)
        reaching = top_bits = ones << bits - 1
        # Taking more than a number from its lane borrows the top bit. So each step of this
        # binary search for the lowest number that is kept tries every place at once.
        margins, beyond = numbers | top_bits, 0
        for digit in reversed(range(self._digits)):
            lowered = margins - (ones << digit)
            if (passed := lowered & top_bits).bit_count() >= count:
                margins, reaching = lowered, passed
            else:
                beyond = passed
        found: list[int] = []
        for group in (beyond, reaching ^ beyond):
            while group and len(found) < count:
                last = group.bit_length() - 1
                found.append(last // bits)
                group ^= 1 << last
        return found
