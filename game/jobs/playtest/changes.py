"""The changes to a level that may mend what a playtest found, the mildest first."""

from collections.abc import Callable, Iterator
from math import ceil, floor, log10
from typing import NamedTuple

from game.engine.board.palette import MATCH_COLORS
from game.engine.board.specials import PLAIN
from game.engine.rules.goals import COLORED, GOALS, INERT
from game.engine.rules.speeds import ROW
from game.engine.timing.ticks import TICKS_PER_SECOND, pace_at, ticks_from_ms
from game.formats import limits
from game.formats.building import to_level
from game.formats.checks.unmeetable import counts_colors
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.level import LevelDoc
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.model.specials import SprinkleDoc
from game.formats.model.speeds import SpeedDoc
from game.formats.model.suited_rules import with_entry_moved
from game.language import joined, tr, trn
from game.search.playtest.findings import Cause, Finding
from game.search.playtest.goal_needs import pieces_given
from game.text.colors import color_name
from game.text.goals import condition_text

_USUAL_LOCK_DELAY = RulesDoc().lock_delay
_USUAL_GOAL = GoalDoc(kind=next(name for name, one in GOALS.items() if one.counts_clears), count=10)
_LEVELS = (20, 15, 12, 10, 8, 5, 3, 1)


class LevelChange(NamedTuple):
    text: str
    apply: Callable[[LevelDoc], LevelDoc]
    """To a level, or to a stage as a level."""
    is_local: bool = False
    """Whether it suits only the stage that it was worked out for."""


Changes = Iterator[LevelChange]


def _rounded(value: float, way: Callable[[float], int] = ceil) -> int:
    """To a figure that a designer might have chosen."""
    power = 10 ** max(0, floor(log10(max(1, value))) - 1)
    step = power * 5 if value >= 20 * power else power
    return min(limits.COUNT, max(1, way(value / step) * step))


def _rules(text: str, **rules: object) -> LevelChange:
    return LevelChange(text, lambda doc: doc.changed(rules=doc.rules.changed(**rules)))


def _garbage(text: str, **plan: object) -> LevelChange:
    return LevelChange(text, lambda doc: doc.changed(garbage=doc.garbage.changed(**plan)), True)


def _garbage_every(pieces: int) -> LevelChange:
    text = trn("Bring garbage every {count} piece", "Bring garbage every {count} pieces", pieces)
    return _garbage(text, every_pieces=pieces)


def _fields(text: str, **fields: object) -> LevelChange:
    return LevelChange(text, lambda doc: doc.changed(**fields), is_local=True)


def _goal(doc: LevelDoc, *conditions: GoalDoc) -> Changes:
    if conditions != doc.conditions:
        level = to_level(doc.changed(goal=as_goal(conditions)))
        words = joined(" + ", (condition_text(goal, level.rules) for goal in level.goals))
        yield _fields(tr("Make the goal “{goal}”", goal=words), goal=as_goal(conditions))


def _scaled_goals(doc: LevelDoc, *factors: float) -> Changes:
    for factor in factors:
        scaled = (
            goal.changed(count=_rounded(goal.count * factor, floor)) if goal.count else goal
            for goal in doc.conditions
        )
        yield from _goal(doc, *scaled)


def _smaller_goals(doc: LevelDoc, found: Finding) -> Changes:
    share = found.proof.share if found.proof else 0
    if found.is_certain and found.needed:  # Its game was cut short, and it counts pieces.
        given = doc.limits.seconds if found.cause is Cause.TIME else pieces_given(to_level(doc))
        share = (given or 0) / found.needed
    yield from _scaled_goals(doc, *((share, share / 2, share / 4) if share else (1 / 2, 1 / 10)))


def _well(doc: LevelDoc, width: int, height: int) -> Changes:
    """Only where nothing is drawn in it."""
    level, old = to_level(doc), (doc.well.width, doc.well.height)
    if level.board.solid or any(goal.picture for goal in level.goals) or (width, height) == old:
        return
    if not (limits.WELL_LEAST <= width <= limits.WELL_WIDTH and height <= limits.WELL_HEIGHT):
        return

    def resize(one: LevelDoc) -> LevelDoc:
        rules = with_entry_moved(one.rules, old, (width, height))
        return one.changed(well=one.well.changed(width=width, height=height), rules=rules)

    yield LevelChange(
        tr("Make the well {width} wide and {height} high", width=width, height=height), resize
    )


def _with_lock_delay(rules: RulesDoc) -> RulesDoc:
    def longer(row: SpeedDoc) -> SpeedDoc:
        is_short = row.lock_delay is not None and row.lock_delay < _USUAL_LOCK_DELAY
        return row.changed(lock_delay=_USUAL_LOCK_DELAY) if is_short else row

    lock_delay = max(rules.lock_delay, _USUAL_LOCK_DELAY)
    return rules.changed(lock_delay=lock_delay, speeds=tuple(map(longer, rules.speeds)))


def _with_fall_up_to(rules: RulesDoc, most: float) -> RulesDoc:
    def slower(row: SpeedDoc) -> SpeedDoc:
        is_faster = (row.value.fall or 0) * TICKS_PER_SECOND > most * ROW
        return row.changed(rows_per_second=most) if is_faster else row

    return rules.changed(speeds=tuple(map(slower, rules.speeds)))


def _slower_fall(doc: LevelDoc, found: Finding) -> Changes:
    rules, reached = doc.rules, found.proof.speed_level if found.proof else 0

    def of_rules(text: str, change: Callable[[RulesDoc], RulesDoc]) -> LevelChange:
        return LevelChange(text, lambda one: one.changed(rules=change(one.rules)))

    def start(level: int) -> LevelChange:
        text = tr("Start at speed level {level}", level=level)
        return of_rules(text, lambda old: old.changed(start_level=min(old.start_level, level)))

    def stop(level: int) -> LevelChange:
        text = tr("Stop speeding up at level {level}", level=level)
        return of_rules(text, lambda old: old.changed(max_level=max(old.start_level, level)))

    def fall(most: float) -> LevelChange:
        text = trn(
            "Let pieces fall at most {count} row a second",
            "Let pieces fall at most {count} rows a second",
            round(most),
        )
        return of_rules(text, lambda old: _with_fall_up_to(old, most))

    before, after = (pace_at(to_rules(one), reached) for one in (rules, _with_lock_delay(rules)))
    if doc.mode_traits.has_grid and before.lock_ticks < after.lock_ticks == ticks_from_ms(
        _USUAL_LOCK_DELAY
    ):
        yield of_rules(
            tr("Lengthen the lock delay to {time} ms", time=_USUAL_LOCK_DELAY), _with_lock_delay
        )
    yield from (stop(level) for level in _LEVELS if rules.start_level <= level < reached)
    yield from (
        fall(most) for most in (20.0, 10.0, 5.0, 2.0) if _with_fall_up_to(rules, most) != rules
    )
    yield from (start(level) for level in _LEVELS if level < rules.start_level)
    usual = RulesDoc()
    paces = ("start_level", "rows_per_level", "pieces_per_level", "seconds_per_level", "speeds")
    yield _rules(
        tr("Use the usual speeds"),
        **{name: getattr(usual, name) for name in (*paces, "lock_delay")},
    )


def _slower_garbage(doc: LevelDoc, found: Finding) -> Changes:
    seconds, pieces = doc.garbage.every_seconds, doc.garbage.every_pieces
    for factor in (2, 3, 5, 8, 15, 30, 60):
        if seconds:
            every = _rounded(seconds * factor)
            yield _garbage(
                trn(
                    "Bring garbage every {count} second",
                    "Bring garbage every {count} seconds",
                    every,
                ),
                every_seconds=every,
            )
        if pieces:
            yield _garbage_every(_rounded(pieces * factor))
    if doc.garbage.rows > 1 and seconds:
        yield _garbage(tr("Bring one row of garbage every 10 seconds"), rows=1, every_seconds=10)


def _slower_reactions(doc: LevelDoc, found: Finding) -> Changes:
    timed = [one for one in doc.rules.reactions if one.every_seconds]
    if not timed:
        return

    def text(seconds: int) -> str:
        if len(timed) > 1:
            return trn(
                "Run each timed reaction at most every {count} second",
                "Run each timed reaction at most every {count} seconds",
                seconds,
            )
        if name := timed[0].name:
            return trn(
                'Run "{name}" every {count} second',
                'Run "{name}" every {count} seconds',
                seconds,
                name=name,
            )
        return trn(
            "Run the reaction every {count} second",
            "Run the reaction every {count} seconds",
            seconds,
        )

    for seconds in (1, 2, 3, 5, 8, 12, 20, 30, 60, 120):
        slowed = tuple(
            one.changed(every_seconds=max(one.every_seconds, float(seconds)))
            if one.every_seconds
            else one
            for one in doc.rules.reactions
        )
        if slowed != doc.rules.reactions:
            yield _rules(text(seconds), reactions=slowed)._replace(is_local=True)


def _halfway(doc: LevelDoc, found: Finding, limit: str) -> Changes:
    """A smaller goal with a looser limit, for where the whole goal is too long a game."""
    for share in (1 / 2, 1 / 4):
        amount = _rounded(found.needed * share * 2.5)
        for goal in (
            _scaled_goals(doc, share) if getattr(doc.limits, limit) < amount <= 1000 else ()
        ):
            new = goal.apply(doc).goal, doc.limits.changed(**{limit: amount})
            text = (
                trn(
                    "{change}, and allow {count} second",
                    "{change}, and allow {count} seconds",
                    amount,
                    change=goal.text,
                )
                if limit == "seconds"
                else trn(
                    "{change}, and allow {count} piece",
                    "{change}, and allow {count} pieces",
                    amount,
                    change=goal.text,
                )
            )
            yield _fields(text, goal=new[0], limits=new[1])


def _more_time(doc: LevelDoc, found: Finding) -> Changes:
    # Where the finding is certain it counts pieces, and a person takes under a second for each.
    def longer(*factors: float) -> Changes:
        for seconds in (_rounded(found.needed * factor) for factor in factors):
            text = trn(
                "Raise the time limit to {count} second",
                "Raise the time limit to {count} seconds",
                seconds,
            )
            if (doc.limits.seconds or 0) < seconds <= 3600:
                yield _fields(text, limits=doc.limits.changed(seconds=seconds))

    yield from longer(1, 1.5, 2, 3)
    yield from _halfway(doc, found, "seconds") if doc.limits.seconds else ()
    yield from _smaller_goals(doc, found)
    yield from longer(5)
    yield _fields(tr("Take the time limit away"), limits=doc.limits.changed(seconds=None))


def _more_pieces(doc: LevelDoc, found: Finding) -> Changes:
    for factor in (1.25, 2, 3) if doc.limits.pieces else ():
        pieces = _rounded(found.needed * factor)
        if pieces <= 1000:
            yield _fields(
                trn("Allow {count} piece", "Allow {count} pieces", pieces),
                limits=doc.limits.changed(pieces=pieces),
            )
    yield from _halfway(doc, found, "pieces") if doc.limits.pieces else ()
    yield from _longer_queue(doc, found)


def _longer_queue(doc: LevelDoc, found: Finding) -> Changes:
    if queue := doc.queue:
        least = max(1, found.needed - len(queue))
        for more in dict.fromkeys((least, least + 1, least + 2, 2 * least + len(queue))):
            if len(queue) + more <= min(limits.QUEUE, 1000):
                longer = (queue * (2 + more // len(queue)))[: len(queue) + more]
                yield _fields(
                    trn(
                        "Add {count} piece to the queue, from its start",
                        "Add {count} pieces to the queue, from its start",
                        more,
                    ),
                    queue=longer,
                )
    yield from _smaller_goals(doc, found)
    if queue:
        yield _fields(tr("Deal pieces at random, with no queue"), queue=None)
    yield from _goal(doc, _USUAL_GOAL.changed(count=1))


def _what_is_missing(doc: LevelDoc, goal: GoalDoc) -> Changes:
    rules, plan, traits, count = doc.rules, doc.garbage, goal.traits, goal.count or 1
    if traits.counts_garbage or goal.color == INERT:
        rows = count if traits.counts_garbage else ceil(count / max(1, doc.well.width - 1))
        keep = plan.keep or max(1, min(rows, doc.well.height // 5))
        text = trn(
            "Bring {count} row of garbage, {batch} at a time",
            "Bring {count} rows of garbage, {batch} at a time",
            rows,
            batch=min(keep, rows),
        )
        yield _garbage(text, keep=keep, total=rows, colored=False)
        yield _garbage(
            tr("Always keep a row of garbage in the well"), keep=1, total=0, colored=False
        )
    reactions = (one for one in to_rules(rules).reactions if one.name == goal.reaction != "")
    sought = (name for one in reactions for test in one.tests for name in test.specials[:1])
    for name in filter(lambda name: name not in ("", PLAIN), (goal.special, *sought)):
        sprinkle = (*rules.sprinkle, SprinkleDoc(special=name, every=3))
        change = _rules(tr('Put "{name}" on every third piece', name=name), sprinkle=sprinkle)
        yield change._replace(is_local=True)
    if goal.color and goal.color not in (INERT, COLORED, *rules.palette):
        change = _rules(
            tr("Deal {color} too", color=color_name(goal.color)),
            colors=(*rules.palette, goal.color),
        )
        yield change._replace(is_local=True)
    if counts_colors(traits) and count > len(rules.palette):
        yield from _colors(doc, count - len(rules.palette))
    if "spins" in traits.reads and rules.spin == "corners":
        yield _rules(tr("Count a spin of any piece that is wedged in"), spin="both")
    if traits.counts_phases and not to_rules(rules).can_chain:
        yield _rules(tr("Use piece gravity, where loose pieces fall"), gravity="piece")
    if traits.fills_well:
        yield _rules(tr("Let nothing clear"), clear="none")
        for more in (1, 2, 3):
            yield from _well(doc, doc.well.width, doc.well.height + more)


def _meetable_goal(doc: LevelDoc, found: Finding) -> Changes:
    goal = doc.conditions[found.condition]

    def with_it_as(*new: GoalDoc) -> Changes:
        goals = [*doc.conditions]
        goals[found.condition : found.condition + 1] = new
        yield from _goal(doc, *goals) if goals else ()

    yield from _what_is_missing(doc, goal)
    level = to_level(doc)
    if goal.traits.to_clear and doc.rules.clear_traits.by_color:
        palette = tuple(dict.fromkeys((*level.rules.colors, *level.board.colors)))
        if palette != level.rules.colors:
            yield _rules(tr("Deal the board's colours too"), colors=palette)
    if doc.fail and found.is_certain:
        yield _fields(tr("Take away the conditions that lose"), fail=())
    for count in filter(None, (found.most, found.most // 2)):
        if count < (goal.count or 0):
            yield from with_it_as(goal.changed(count=count))
    yield from with_it_as(goal.changed(color=None, special="", rows=None))
    yield from with_it_as(goal.changed(within=None))
    yield from with_it_as()
    yield from _goal(doc, _USUAL_GOAL)


def _an_end(doc: LevelDoc, found: Finding) -> Changes:
    yield from _goal(doc, _USUAL_GOAL)
    yield _fields(
        tr("End it after 20 pieces"), goal=GoalDoc(), limits=doc.limits.changed(pieces=20)
    )


def _colors(doc: LevelDoc, *steps: int) -> Changes:
    rules = doc.rules
    for step in steps if to_rules(rules).matches_colors else ():
        spare = (one for one in MATCH_COLORS if one not in rules.palette)
        palette = (*rules.palette, *spare)[: max(0, len(rules.palette) + step)]
        if len(palette) == len(rules.palette) + step > 1:
            yield _rules(
                trn("Deal {count} colour", "Deal {count} colours", len(palette)),
                colors=rules.with_palette(palette).colors,
            )


def _matches(doc: LevelDoc, *sizes: int) -> Changes:
    for size in dict.fromkeys(sizes) if doc.rules.clear_traits.takes_only_matches else ():
        if size > 2 and size != doc.rules.match:
            yield _rules(
                trn("Let a match take {count} cell", "Let a match take {count} cells", size),
                match=size,
            )


def _tetrominoes(doc: LevelDoc) -> Changes:
    if doc.queue is None and doc.shapes != (usual := LevelDoc().shapes):
        yield _fields(tr("Deal tetrominoes"), shapes=usual)


def _more_room(doc: LevelDoc, found: Finding) -> Changes:
    rules, width, height = doc.rules, doc.well.width, doc.well.height
    yield from _slower_garbage(doc, found)
    if (count := min(doc.garbage.start, height) // 2) > 1:
        text = trn("Start with {count} row of garbage", "Start with {count} rows of garbage", count)
        yield _garbage(text, start=count)
    if (count := min(doc.garbage.keep, height) // 2) > 1:
        text = trn("Keep {count} row of garbage", "Keep {count} rows of garbage", count)
        yield _garbage(text, keep=count)
    colors, match = len(rules.palette), rules.match
    yield from _colors(doc, *(fewer - colors for fewer in (6, 5, 4, 3) if fewer < colors))
    yield from _matches(doc, *(size for size in (match - 1, match // 2, 4, 3) if size < match))
    if rules.clear_traits.takes_only_matches and colors > 4 and match > 4:
        yield _rules(tr("Deal 4 colours, and let a match take 4 cells"), colors=4, match=4)
    for size in ((width + 1, height), (width - 1, height), (max(width, 10), max(height, 20))):
        yield from _well(doc, *size)
    if len(rows := doc.board.rows) > height // 2:
        board = doc.board.changed(rows=rows[-(height // 2) :])
        yield _fields(
            trn(
                "Keep only the lowest {count} row of the board",
                "Keep only the lowest {count} rows of the board",
                height // 2,
            ),
            board=board,
        )
    if found.proof and found.proof.share:
        yield from _smaller_goals(doc, found)
    yield from _tetrominoes(doc)


def _more_skill(doc: LevelDoc, found: Finding) -> Changes:
    width, height, match = doc.well.width, doc.well.height, doc.rules.match
    if found.proof and found.proof.pieces == 1 and doc.mode_traits.has_grid:
        for goal in doc.conditions:  # There is nothing for it to clear.
            if goal.traits.to_clear and not goal.traits.empties_board:
                yield _garbage(
                    tr("Scatter 4 anchored cells"), anchored=4, anchored_rows=height // 4
                )
    if found.proof and found.proof.is_won:
        yield from _scaled_goals(doc, *((3, 10) if doc.mode_traits.has_grid else (1.5, 2, 4, 8)))
        if found.proof.pieces == 1 and doc.mode_traits.has_grid:
            yield from _goal(doc, _USUAL_GOAL)
    if doc.mode_traits.has_grid:
        yield from _colors(doc, 1, 2, 3, 4)
        yield from _matches(doc, match + 1, match + 2, match + 4, match * 2)
        for other in (
            (width + 2, width + 4, 10) if to_rules(doc.rules).ignores_colors else (width // 2,)
        ):
            yield from _well(doc, other, height)
        for every in (8, 4):
            yield _garbage_every(every)
    else:
        yield _fields(tr("Allow only one life"), limits=doc.limits.changed(lives=1))
    yield from _tetrominoes(doc)
    if found.proof and found.proof.is_won and doc.mode_traits.has_grid:
        yield from _goal(doc, _USUAL_GOAL)


_BY_CAUSE = {
    Cause.FALLING: _slower_fall,
    Cause.GARBAGE: _slower_garbage,
    Cause.REACTION: _slower_reactions,
    Cause.TIME: _more_time,
    Cause.PIECES: _more_pieces,
    Cause.RULES: _meetable_goal,
    Cause.NO_PROGRESS: _meetable_goal,
    Cause.QUEUE: _longer_queue,
    Cause.NO_END: _an_end,
    Cause.STACK: _more_room,
    Cause.NO_SKILL: _more_skill,
}


def changes_for(doc: LevelDoc, found: Finding) -> list[LevelChange]:
    """`doc` is the level, or the troubled stage as a level."""
    changes = _BY_CAUSE[found.cause](doc, found) if found.cause else ()
    return [*{change.text: change for change in changes}.values()]
