"""How many cards have a code in their pixels, and how many of those open after being posted.

A card is posted four times: shrunk to three quarters by the Lanczos, bilinear, box and nearest
filters, and saved as JPEG at quality 60. It is also shown 550 pixels wide in a screenshot of a
chat. It counts only if it gives the same document every time. Replays are by simulated players,
who key a bot's placements with uneven timing and needless keys.
"""

from collections.abc import Iterable, Iterator
from random import Random
from time import process_time

from PIL.Image import Resampling

from editor.model.specials.shelf import shelf, taken_from_shelf
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.documents import bundled_mode, read_data, read_json, write_json
from game.formats.model import bundled
from game.formats.model.kinds import Document
from game.formats.problems import BadInputError
from game.formats.sources import read_bundled, read_bytes
from game.render.card import card_of, card_png
from tests.benchmarks.rows import Row
from tests.support.humans import played_by_hand
from tests.support.posting import chat, pixels_of, posted, saved, scaled

FILTERS = Resampling.LANCZOS, Resampling.BILINEAR, Resampling.BOX, Resampling.NEAREST
HANDS = ((5, 0.2), (10, 0.5), (25, 1))
"""The longest wait between keys, and the second thoughts for each piece."""


def opens_as(data: bytes, doc: Document) -> bool:
    try:
        return read_bytes(data).document == doc
    except BadInputError:
        return False


def survival_row(work: str, docs: Iterable[Document]) -> Row:
    count = fit = survived = shown = 0
    for doc in docs:
        card, count = card_of(doc), count + 1
        if card.survives_posting:
            whole, picture = read_bytes(card.png).document, pixels_of(card.png)
            screenshot = chat((1280, 720), scaled(picture, 550 / picture.width))
            fit += 1
            survived += all(opens_as(posted(card.png, one), whole) for one in FILTERS)
            shown += opens_as(saved(screenshot), whole)
    ours = f"{fit} of {count} fit, and {survived} open when posted"
    return Row(work, ours, result=f"{shown} open from the screenshot", met=survived == fit)


def all_of(folder: str) -> list[Document]:
    return [read_bundled(name).document for name in bundled.names(folder)]


def made_levels() -> Iterator[Document]:
    """Up to eight drawn shapes, a painted board, and one to three specials from the shelf."""
    for seed in range(20):
        random = Random(seed)

        def rows(width: int, height: int, marks: str, random: Random = random) -> list[str]:
            return ["".join(random.choices(marks, k=width)) for _ in range(height)]

        shapes = [{"rows": ["###", *rows(3, 2, "#.")]} for _ in range(random.randint(2, 8))]
        data = {"name": f"Level {seed}", "description": "Dig down, and mind what you set off."}
        data |= {"shapes": {"shapes": shapes}, "board": {"rows": rows(10, 6, "abcde...")}}
        level = read_data(data).document
        for entry in random.sample(shelf(), 1 + seed % 3):
            level = taken_from_shelf(level, None, entry).level
        yield read_json(write_json(level)).document


def replays(minutes: int) -> Iterator[Document]:
    for mode in ("levels", "pairs", "powder-keg"):
        for slowness, fumbles in HANDS:
            level = bundled_mode(mode)
            start = played_by_hand(level, 1, slowness, fumbles, 20)
            pieces = minutes * 60 * TICKS_PER_SECOND * start.result.pieces // start.claim.ticks
            yield played_by_hand(level, 1, slowness, fumbles, pieces)


def screenshot_row(size: tuple[int, int]) -> Row:
    doc = bundled_mode("geode")
    data = saved(chat(size, pixels_of(card_png(doc)), ground="white", ink="black"))
    start = process_time()
    is_found = opens_as(data, doc)
    work = f"Finding a card in a screenshot of {size[0]} by {size[1]}"
    return Row(work, f"{process_time() - start:.1f} s", met=is_found)


def report() -> list[Row]:
    packs = all_of("packs")
    levels = (pack.level_alone(n) for pack in packs for n in range(len(pack.levels)))
    return [
        survival_row("The bundled modes", all_of("modes")),
        survival_row("The bundled sets", all_of("shapes")),
        survival_row("The levels of the bundled packs", levels),
        survival_row("The bundled packs", packs),
        survival_row("Levels with specials from the shelf", made_levels()),
        *(survival_row(f"Replays of up to {n} min", replays(n)) for n in (1, 2, 3)),
        *map(screenshot_row, ((1920, 1080), (5120, 2880))),
    ]
