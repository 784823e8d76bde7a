"""The limits of shapes, levels and packs."""

from functools import reduce

from game.formats import limits as of
from game.formats.model.speeds import SLOWEST
from tests.formats.oversize import FULL_SHAPE, LARGEST_WELL, distinct_characters, own_shapes
from tests.limits.limit import Limit, span

_ROWS = {"kind": "rows", "count": 1}
_STAGE = {"goal": _ROWS}
_REACTION = {"when": "turn", "find": ["#"], "make": ["x"]}


def at(path, make=lambda n: n, /, **beside):
    """A level with what is made at the end of `path`, `beside` other fields. 0 is a list."""

    def around(value, step):
        return [value] if step == "0" else {step: value}

    *outer, field = path.split(".")
    return lambda n: reduce(around, reversed(outer), beside | {field: make(n)})


def _shape(field, make=lambda n: n):
    return at(f"shapes.0.{field}", make, rows=["#"])


def _reaction(field, make=lambda n: n):
    return at(f"rules.reactions.0.{field}", make, **_REACTION)


def _picture(rows):
    make = [row.replace("#", "x") for row in rows]
    return {"rules": {"reactions": [_REACTION | {"find": rows, "make": make}]}}


def _special(field, make):
    return at(f"rules.specials.0.{field}", make, name="s")


def _speed(field):
    return at(f"rules.speeds.0.{field}", level=1)


def _words(n):
    """Each takes three bytes, and counts as one character."""
    return "あ" * n


def _meanings(meaning):
    return lambda n: dict.fromkeys(distinct_characters(n), meaning)


def _chapter(field):
    return lambda n: {"levels": [{}], "chapters": [{"levels": 1, field: _words(n)}]}


def _in_parts(total, most):
    return [min(most, total - done) for done in range(0, total, most)]


def _staged(entries):
    return {"stages": [_STAGE | {"queue": ["I"] * n} for n in _in_parts(entries, of.QUEUE)]}


def _sprinkled(n):
    return {"rules": {"specials": ["s"], "sprinkle": [{"special": "s", "every": 2}] * n}}


_SHAPE = "| Shape | {0} by {0}"
_SPECIALS = "| Specials, entries of `sprinkle`, reactions | {} of each"
_NAMES = "| A special's `name`, a reaction's `name` and `say` | {} characters"
_STORY = "| A chapter's `story` and `ending` | {} characters each"
_CONDITIONS = "| Conditions of a goal, and of `fail` | {} |"
_STAGED = "added up over all stages | {} in a level or a pack"
_PICTURE = "| A reaction | Pictures of {0} by {0}"
_SYMBOL = "| A drawn `symbol` | {0} by {0}"

_SHAPES = {
    "a shape's width": Limit(of.SHAPE_SIZE, _SHAPE, _shape("rows", lambda n: ["#" * n])),
    "a shape's height": Limit(of.SHAPE_SIZE, _SHAPE, _shape("rows", lambda n: ["#"] * n)),
    "a shape's margins": Limit(
        of.SHAPE_DRAWING,
        "or {0} by {0} with its blank margins",
        _shape("rows", lambda n: ["#".ljust(n, "."), *["." * n] * (n - 1)]),
        cause="at most",
    ),
    "shapes": Limit(of.SHAPES, "| Shapes in a set | {} |", lambda n: own_shapes(n, FULL_SHAPE)),
    **span("weight", 1, of.WEIGHT, "| `weight` | {} to {} |", _shape("weight")),
    "pivot": Limit(of.PIVOT_REACH, "| `pivot` | {} cells", _shape("pivot", lambda n: [n, 0])),
    **span(
        "a kick",
        -of.KICK_REACH,
        of.KICK_REACH,
        "| Kicks | Offsets from {} to {}",
        _shape("kicks", lambda n: {"0>R": [[n, n]]}),
    ),
    "kicks": Limit(
        of.KICKS_PER_TURN, "{} for each turn", _shape("kicks", lambda n: {"0>R": [[1, 1]] * n})
    ),
}

_PARTS = {
    **span("width", of.WELL_LEAST, of.WELL_WIDTH, "| Well | {} to {} wide", at("well.width")),
    **span("height", of.WELL_LEAST, of.WELL_HEIGHT, "wide, {} to {} high", at("well.height")),
    "a queue": Limit(of.QUEUE, "| Queue | 1 to {} entries", at("queue", lambda n: ["I"] * n)),
    "an empty queue": Limit(
        1, "| Queue | {} to", at("queue", lambda n: ["I"] * n), -1, cause="queue"
    ),
    "levels": Limit(of.PACK_LEVELS, "| A pack | {} levels", at("levels", lambda n: [{}] * n)),
    "chapters": Limit(
        of.CHAPTERS,
        "levels and {} chapters",
        lambda n: {"levels": [{}] * n, "chapters": [{"levels": 1}] * n},
    ),
    "a story": Limit(of.STORY, _STORY, _chapter("story")),
    "an ending": Limit(of.STORY, _STORY, _chapter("ending")),
    "conditions of a goal": Limit(of.CONDITIONS, _CONDITIONS, at("goal", lambda n: [_ROWS] * n)),
    "conditions of fail": Limit(of.CONDITIONS, _CONDITIONS, at("fail", lambda n: [_ROWS] * n)),
    "stages": Limit(of.STAGES, "| Stages | {} in a level", at("stages", lambda n: [_STAGE] * n)),
    "stages in a pack": Limit(
        of.PACK_STAGES,
        "and {} in a pack",
        lambda n: {"levels": [{"stages": [_STAGE] * k} for k in _in_parts(n, of.STAGES)]},
    ),
    "a stage's text": Limit(
        of.STAGE_TEXT, "| One stage | {} characters", at("stages.0.text", _words, **_STAGE)
    ),
    "outlines": Limit(
        of.OUTLINES,
        "and {} `outlines`",
        at("stages.0.outlines", lambda n: [["####"]] * n, **_STAGE),
    ),
    "staged entries": Limit(of.STAGED_ENTRIES, _STAGED, _staged),
    "staged entries in a pack": Limit(
        of.STAGED_ENTRIES, _STAGED, lambda n: {"levels": [*map(_staged, _in_parts(n, 50_000))]}
    ),
}

_REACTIONS = {
    "specials": Limit(
        of.SPECIALS, _SPECIALS, at("rules.specials", lambda n: [f"s{k}" for k in range(n)])
    ),
    "sprinkles": Limit(of.SPECIALS, _SPECIALS, _sprinkled),
    "reactions": Limit(of.REACTIONS, _SPECIALS, at("rules.reactions", lambda n: [_REACTION] * n)),
    "a special's name": Limit(of.SHORT_NAME, _NAMES, _special("name", _words)),
    "a reaction's name": Limit(of.SHORT_NAME, _NAMES, _reaction("name", _words)),
    "say": Limit(of.SHORT_NAME, _NAMES, _reaction("say", _words)),
    "a note": Limit(of.NOTE, "a `note` has {}", _special("note", _words)),
    "a symbol's width": Limit(of.SYMBOL_SIDE, _SYMBOL, _special("symbol", lambda n: ["#" * n])),
    "a symbol's height": Limit(of.SYMBOL_SIDE, _SYMBOL, _special("symbol", lambda n: ["#"] * n)),
    "a picture's width": Limit(of.PICTURE, _PICTURE, lambda n: _picture(["#" * n])),
    "a picture's height": Limit(of.PICTURE, _PICTURE, lambda n: _picture(["#"] * n)),
    "tests": Limit(of.MEANINGS, "{} `tests`", _reaction("tests", _meanings({"inert": True}))),
    "changes": Limit(
        of.MEANINGS, "{} `changes`", _reaction("changes", _meanings({"color": "red"}))
    ),
    "points": Limit(of.TABLE_VALUE, "{} `points`", _reaction("points")),
    **span(
        "every_seconds",
        0.1,
        of.BEAT_SECONDS,
        "`every_seconds` from {} to {}",
        _reaction("every_seconds"),
        step=0.01,
    ),
}

_NUMBERS = {
    "| `memory`, `tries` | {} to {}": (1, of.MEMORY, "rules.memory", "rules.tries"),
    "| `match` | {} to {}": (1, of.WELL_WIDTH * of.WELL_HEIGHT, "rules.match"),
    "| `colors` | A count from {} to {}": (1, 8, "rules.colors"),
    "| `previews` | {} to {}": (0, of.PREVIEWS, "rules.previews"),
    "| `start_level`, `max_level` | {} to {}": (0, of.LEVEL, "rules.start_level"),
    "| `lock_delay`, `clear_delay` | {} to {}": (
        *(0, of.DELAY_MS, "rules.lock_delay", "rules.clear_delay"),
    ),
    "| `count`, `pieces`, `seconds` | {} to {}": (1, of.COUNT, "limits.pieces", "limits.seconds"),
    "| `rows_per_level`, a medal's target | {} to {}": (0, of.COUNT, "rules.rows_per_level"),
    "| `seed` | {} to {}": (-(2**63), 2**64 - 1, "seed"),
}


def _table(kind):
    says = "| A score or attack table | Lists of {}"
    length = Limit(of.TABLE_LENGTH, says, at(f"rules.{kind}.clears", lambda n: [1] * n))
    value = at(f"rules.{kind}.clears", lambda n: [n])
    return {kind: length} | span(kind, 0, of.TABLE_VALUE, "numbers from {} to {}", value)


_RULES = {
    **{
        name: limit
        for says, (least, most, *paths) in _NUMBERS.items()
        for path in paths
        for name, limit in span(path, least, most, says, at(path)).items()
    },
    **_table("scoring"),
    **_table("attack"),
    **span(
        "max_level", 0, of.LEVEL, "`max_level` | {} to {}", at("rules.max_level", start_level=0)
    ),
    **span("count", 1, of.COUNT, "`seconds` | {} to {}", at("goal.count", kind="score")),
    **span("a medal", 0, of.COUNT, "target | {} to {}", at("medals.gold", by="score")),
    **span("a speed's level", 1, of.LEVEL, "| `speeds` | Levels {} to {}", _speed("level")),
    **span(
        "rows a second",
        SLOWEST,
        of.ROWS_PER_SECOND,
        "{} to {} rows a second",
        _speed("rows_per_second"),
        step=0.001,
    ),
    "a speed's delay": Limit(of.DELAY_MS, "`clear_delay` | 0 to {}", _speed("entry_delay")),
    "tray": Limit(of.TRAY, "| `tray` | {} |", at("rules.tray")),
    "fade": Limit(of.FADE_MS, "| `fade` | {} |", at("rules.fade")),
    "lives": Limit(
        of.LIVES, "| `lives` | {} |", lambda n: {"mode": "tower", "limits": {"lives": n}}
    ),
    "anchored garbage": Limit(
        of.ANCHORED,
        "| `anchored` garbage | {} |",
        lambda n: {"well": LARGEST_WELL, "rules": {"clear": "runs"}, "garbage": {"anchored": n}},
    ),
    "a list of colours": Limit(
        of.COLORS,
        "or a list of 1 to {}",
        at(
            "rules.colors",
            lambda n: [f"#{'08f'[k % 3]}{'08f'[k // 3 % 3]}{'0f'[k // 9]}" for k in range(n)],
        ),
    ),
}

LIMITS = _SHAPES | _PARTS | _REACTIONS | _RULES
