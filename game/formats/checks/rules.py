"""Rules that do not go together, or that the level's mode cannot take."""

from collections.abc import Iterator

from game.engine.ranking import BY_SURVIVAL
from game.formats.model.level import LevelDoc
from game.formats.problems import Problem, warning
from game.language import tr, trn

_NOT_IN_A_TOWER = {
    "specials": tr("a tower has no special cells, so they are played as plain ones"),
    "sprinkle": tr("a tower has no special cells, so none are sprinkled"),
    "reactions": tr("a tower has no grid for a picture to match, so its reactions never run"),
    "spin": tr("a tower has no spins"),
    "entry_at": tr("a tower's pieces always enter from above"),
    "seconds_per_level": tr(
        "a tower's speed rises with its height or its pieces, but not with time"
    ),
    "lock_reset": tr("a tower's pieces do not lock, so this is not used"),
    "drop_key": tr("in a tower the drop key always lets the piece go"),
    "down_locks": tr("a tower's pieces do not lock, so this is not used"),
}


def _tower_problems(doc: LevelDoc) -> Iterator[Problem]:
    given = doc.rules.given_fields()
    yield from (
        warning(("rules", name), why) for name, why in _NOT_IN_A_TOWER.items() if name in given
    )
    if any(row.given_fields() - {"level", "rows_per_second"} for row in doc.rules.speeds):
        yield warning(
            ("rules", "speeds"), tr("a tower takes the speeds, but has none of the delays")
        )
    if doc.garbage.value:
        yield warning(("garbage",), tr("a tower gets no garbage"))
    if doc.fail:
        yield warning(("fail",), tr("a tower is lost only by its lives and limits"))


def _unused_problems(doc: LevelDoc) -> Iterator[Problem]:
    rules, given = doc.rules, doc.rules.given_fields()
    if doc.stages:  # Any of them may put these to use.
        return
    if rules.deal != "memory" and (unused := given & {"memory", "tries"}):
        yield warning(("rules", min(unused)), tr('it is used only where deal is "memory"'))
    if rules.entry_at and rules.entry == "place":
        yield warning(
            ("rules", "entry_at"), tr("pieces are placed from overhead, so it is not used")
        )
    if rules.drop_key != "lock" and not rules.start_level:
        yield warning(
            ("rules", "drop_key"), tr("at speed 0 nothing else locks a piece, so the key does")
        )
    if not rules.start_level and any(row.rows_per_second for row in rules.speeds):
        yield warning(
            ("rules", "speeds"), tr("the level starts at speed 0, where pieces never fall")
        )


def rules_problems(doc: LevelDoc) -> Iterator[Problem]:
    rules, well, garbage = doc.rules, doc.well, doc.garbage
    if rules.max_level is not None and rules.max_level < rules.start_level:
        cause = tr("the top speed is below the starting speed, {speed}", speed=rules.start_level)
        yield Problem(("rules", "max_level"), cause)
    if rules.hidden_rows >= well.height:
        cause = trn(
            "all {count} row of the well is hidden, so nothing could ever clear",
            "all {count} rows of the well are hidden, so nothing could ever clear",
            well.height,
        )
        yield Problem(("rules", "hidden_rows"), cause)
    if rules.entry_at and not (rules.entry_at[0] < well.width and rules.entry_at[1] < well.height):
        cause = tr(
            "it lies outside the well, which is {width} by {height}; the top left place is [0, 0]",
            width=well.width,
            height=well.height,
        )
        yield Problem(("rules", "entry_at"), cause)
    if garbage.keep and garbage.colored:
        cause = tr(
            "it counts inert cells, and coloured garbage is not inert, so rows would never stop"
        )
        yield Problem(("garbage", "keep"), cause)
    if doc.rank == BY_SURVIVAL and not (rules.start_level or doc.stages):
        yield warning(
            ("rank",), tr("pieces wait for ever at speed 0, so anyone can last without end")
        )
    if doc.limits.lives and doc.mode_traits.has_grid:
        yield warning(("limits", "lives"), tr("only a tower has lives"))
    yield from _unused_problems(doc) if doc.mode_traits.has_grid else _tower_problems(doc)
