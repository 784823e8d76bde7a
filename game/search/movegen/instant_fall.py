"""Where a piece can go when it is on the stack from the moment that it appears."""

from functools import reduce
from operator import or_

from game.engine.inputs import TURNS, Action
from game.engine.play.play import Play
from game.engine.rules.rules import Rules
from game.engine.rules.speeds import INSTANT
from game.engine.timing.ticks import pace_at
from game.search.movegen.placements import landings_by_spin, without_twins


def falls_at_once(rules: Rules, speed_level: int) -> bool:
    return not rules.hovers and pace_at(rules, speed_level).fall >= INSTANT


def is_always_instant(rules: Rules) -> bool:
    """At every speed level that they can reach."""
    first = rules.start_level
    last = rules.max_level if rules.speeds_up else first
    later = (row.level for row in rules.speeds if first < row.level <= (last or row.level))
    return all(falls_at_once(rules, level) for level in (first, *later))


def early_turns(play: Play) -> list[tuple[list[Action], Play]]:
    """Turns that are pressed before a piece appears act where it enters. These are the places
    that they lead to, the nearest first."""
    found, seen = [(list[Action](), play)], {play.steering}
    is_new = play.piece and play.spot == play.piece.form.entry(play.solid)
    for presses, here in found if is_new else ():
        for action, direction in TURNS.items():
            after = here.copy()
            after.turn(direction)
            if after.steering not in seen:
                seen.add(after.steering)
                found.append(([*presses, action], after))
    return found


def landings_at_once(play: Play) -> list[list[int]]:
    """As `landings_by_spin`, for the piece in play and after any early turns."""
    piece = play.piece
    assert piece
    starts = {(one.spot, one.spin) for _, one in early_turns(play)}
    each = [landings_by_spin(piece, play.solid, play.rules, *one, instant=True) for one in starts]
    return [
        without_twins(piece, [reduce(or_, corners) for corners in zip(*of_kind, strict=True)])
        for of_kind in zip(*each, strict=True)
    ]
