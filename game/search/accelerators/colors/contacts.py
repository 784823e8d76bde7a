"""Where one more cell would touch cells of its own colour. All sets of places here are paint."""

from game.engine.rules.rules import Rules


class Contacts:
    def __init__(self, rules: Rules, stride: int) -> None:
        self._stride, self._match = stride, rules.match
        self._is_straight = rules.clear_traits.is_straight
        slants = (stride + 1, stride - 1) if rules.diagonals and self._is_straight else ()
        self._steps = (1, stride, *slants)

    def touching(self, paint: int) -> tuple[int, int]:
        """The places where a colour would join one cell of its own, and two or more."""
        near = by_two = 0
        for step in self._steps:
            after, before = paint << step, paint >> step
            by_two |= after & before
            if self._is_straight:
                by_two |= after & after << step | before & before >> step
            else:
                by_two |= near & (after | before)
            near |= after | before
        if not self._is_straight:
            paired, stride = paint & near, self._stride
            by_two |= paired << 1 | paired >> 1 | paired << stride | paired >> stride
        return near, by_two

    def nearly_matched(self, paint: int) -> int:
        """The places where one more cell of a colour would make a match, and some others."""
        if self._match < 4 or self._is_straight:
            near, by_two = self.touching(paint)
            return near if self._match < 3 else by_two
        # It would touch a group of three, or a pair and another cell, or three cells.
        stride = self._stride
        left, right, below, above = paint << 1, paint >> 1, paint << stride, paint >> stride
        twice = left & right | below & above | (left | right) & (below | above)
        inner = paint & twice
        large = inner | paint & (inner << 1 | inner >> 1 | inner << stride | inner >> stride)
        return twice | large << 1 | large >> 1 | large << stride | large >> stride

    def half_matched(self, paint: int) -> int:
        """The places where a cell, and another on top of it, would have two more of their colour
        to join."""
        near, by_two = self.touching(paint)
        return by_two | by_two >> self._stride | near & near >> self._stride
