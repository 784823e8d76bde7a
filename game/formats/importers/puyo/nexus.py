"""The older links of Puyo Nexus: `/chainsim/?w=6&h=12&hr=1&chain=CELLS`."""

import re

from game.formats import limits
from game.formats.importers import links
from game.formats.importers.imported import Imported, UnreadableError
from game.formats.importers.puyo import level
from game.formats.importers.puyo.level import HARD, IRON, NUISANCE
from game.formats.importers.wells import WALL
from game.formats.problems import quoted
from game.language import tr

_MORE_CELLS = rf"(?:{links.GAP}[0-8A]++(?![\w:/-]|[.,)]\S))"
PATTERN = (
    rf"(?i:puyonexus\.(?:com|net)(?:/|%2F)chainsim){links.REST}"
    rf"(?:(?={links.GAP}[0-8A]{{3}}|{_MORE_CELLS}{{2}}){_MORE_CELLS}*+)?"
)
_CELLS = dict(zip("0475681A23", f".{level.LETTERS}{NUISANCE}{HARD}{WALL}{IRON}", strict=True))
_MOST_IRON = 3
"""One more of a colour would be a match."""


def _number(query: dict[str, str], key: str, usual: int, least: int, most: int) -> int:
    text = query.get(key, str(usual))
    if text not in map(str, range(least, most + 1)):
        raise UnreadableError(
            tr(
                "its {field} is {text}, and not from {least} to {most}",
                field=key,
                text=quoted(text),
                least=least,
                most=most,
            )
        )
    return int(text)


def _with_little_iron(rows: list[str]) -> list[str]:
    """Iron that can never fall is as good as a wall."""
    if "".join(rows).count(IRON) <= _MOST_IRON:
        return rows
    built = [WALL * len(rows[0])]
    for row in reversed(rows):
        pairs = zip(row, built[-1], strict=True)
        built.append("".join(WALL if pair == (IRON, WALL) else pair[0] for pair in pairs))
    if "".join(built).count(IRON) > _MOST_IRON:
        raise UnreadableError(
            tr("a level can hold only {most} iron cells that may fall", most=_MOST_IRON)
        )
    return built[:0:-1]


def _mended(cells: str, more: str, places: int) -> str:
    """`more` followed after a gap. Fewer cells are a board too, so only a full well settles it."""
    if not more or len(cells) == places:
        return cells
    if len(cells + more) != places:
        raise links.broken(tr("a space or a line break seems to have got into its board"))
    return cells + more


def read(text: str) -> list[Imported]:
    link, *more = re.split(links.GAP, text)
    query = links.query_of(link)
    if not query.get("chain"):
        if any(folder in links.plain_link(link) for folder in ("/chain/", "/image/", "?id=")):
            links.refuse_key(link)
        raise links.cut(tr("it has been cut before its board"))
    width = _number(query, "w", level.WIDTH, limits.WELL_LEAST, limits.WELL_WIDTH)
    shown = _number(query, "h", level.HEIGHT - 1, limits.WELL_LEAST, limits.WELL_HEIGHT)
    hidden = _number(query, "hr", 1, 0, limits.WELL_HEIGHT - shown)
    cells = _mended(query["chain"], "".join(more), width * (shown + hidden))
    rows = _with_little_iron(level.field_of(cells, _CELLS, width, shown + hidden))
    data = level.level_of(rows, well=(width, shown + hidden), hidden_rows=hidden)
    return [Imported(data, cautions=[level.FLOATS] * level.floats(rows))]
