"""Finding queues that win a drawn board.

The prover plays the level with a tray of many pieces and a limit on how many it may take. The
pieces of a win, in their order, are a queue.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

from editor.model.drafts import playable_level, spliced
from editor.model.puzzle.offers import Offer, OfferSearch, entry_for
from editor.model.stage_edits import with_stage
from game.engine.board.specials import PLAIN
from game.engine.match import Match
from game.engine.play.stages import stage_seed
from game.engine.rules.level import Level, Queued
from game.engine.rules.relevance import colors_matter
from game.formats import limits
from game.formats.building import to_level
from game.formats.model.level import LevelDoc, QueueEntry
from game.formats.play.solutions import to_solution
from game.puzzles.seeded_random import SeededRandom
from game.search.movegen.line_inputs import Placement
from game.search.prover import LineSearch, ProofSearch
from game.search.prover.solutions import key_of, plays_through
from game.search.prover.spare_pieces import queued

_USUAL_LENGTHS = range(1, 11)
_TRIES = 24
"""For each length."""
_MOST_SHAPES = 12
_STEPS_TO_FIND, _STEPS_TO_COUNT, _STEPS_TO_A_STACK = 120, 150, 1500
_MOST_COUNTED = 30
_ENOUGH, _OF_ONE_LENGTH = 6, 3


def _with_queue(doc: LevelDoc, queue: tuple[str | QueueEntry, ...]) -> LevelDoc:
    doc = doc.changed(solution=None)
    if doc.stages:
        return with_stage(doc, len(doc.stages) - 1, queue=queue)
    return doc.changed(queue=queue)


def last_queue(doc: LevelDoc) -> tuple[str | QueueEntry, ...]:
    return (doc.stages and doc.stages[-1].queue) or doc.queue or ()


class QueueSearch(OfferSearch):
    """Finds queues of so many `pieces`, or of any length if that is 0. With stages they are for
    the last, on the stack that one win of the others leaves."""

    _is_hopeless = False

    def __init__(self, doc: LevelDoc, pieces: int = 0) -> None:
        super().__init__()
        self._doc, self._pieces = doc, pieces
        self._whole = whole = to_level(doc)
        self._earlier = whole.stages[:-1]
        own, seed = whole.parts[-1], stage_seed(whole.seed or 0, len(self._earlier))
        named = (name for entry in own.queue or () for name in entry.specials)
        self._specials = sorted(set(named) - {PLAIN})
        """Those of the old queue. The level may have no other way to get them."""
        self._level = level = replace(own, queue=None, seed=seed)
        self._has_stack = not self._earlier or whole.stages[-1].own_board
        pieces = pieces or max(len(goal.places) for goal in level.goals)
        self._lengths = range(pieces, pieces + 1) if pieces else _USUAL_LENGTHS
        if not pieces and any(goal.traits.fills_well for goal in level.goals):
            sizes = [len(shape.cells) for shape in level.dealt_shapes]
            area = (level.board.grid.well & ~level.board.solid).bit_count()
            self._lengths = range(-(-area // max(sizes)), area // min(sizes) + 1)[: limits.TRAY]
        if level.piece_limit:
            self._lengths = range(
                self._lengths.start, min(self._lengths.stop, level.piece_limit + 1)
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return QueueSearch, (self._doc, self._pieces)

    @property
    def tasks(self) -> int:
        return _TRIES * (len(self._lengths) if len(self._lengths) > 1 else 4 * len(self._lengths))

    def _length_of(self, task: int) -> int:
        """A few tries of each length in turn, the shortest first."""
        return self._lengths[task // 4 % len(self._lengths)]

    def wants(self, task: int) -> bool:
        lengths, own = [len(last_queue(one.level)) for one in self.offers], self._length_of(task)
        if len(self._lengths) == 1 or not lengths:
            return True
        return lengths.count(own) < _OF_ONE_LENGTH and own <= min(lengths) + _OF_ONE_LENGTH

    @property
    def is_settled(self) -> bool:
        return sum(offer.findings.solutions <= _OF_ONE_LENGTH for offer in self.offers) >= _ENOUGH

    def _with_special(self, entry: Queued, rng: SeededRandom) -> Queued:
        own = entry.shape.specials or (PLAIN,) * len(entry.shape.cells)
        return entry._replace(
            specials=spliced(own, rng.below(len(own)), 1, rng.one_of(self._specials))
        )

    def _tray(self, length: int, rng: SeededRandom, is_wide: bool) -> tuple[Queued, ...]:
        """A wide tray has enough of every shape. A narrow one is a random handful, for variety."""
        level = self._level
        shapes = rng.shuffled(level.dealt_shapes)[:_MOST_SHAPES]
        on_board = [color for color in level.rules.colors if color in level.board.colors]
        colors = on_board if on_board and rng.chance(80) else list(level.rules.colors)
        colors = colors if colors_matter(level) else colors[:1]
        count = max(len(shapes), _MOST_SHAPES) if is_wide else length + rng.between(1, length + 1)
        drawn = (shapes[n % len(shapes)] for n in range(count))
        tray = [
            Queued(s, tuple(rng.one_of(colors) for _ in range(s.colors.count(None)))) for s in drawn
        ]
        if self._specials:
            marked = [self._with_special(one, rng) for one in tray]
            tray = (
                tray + marked
                if is_wide
                else [rng.one_of(two) for two in zip(tray, marked, strict=True)]
            )
        return tuple(dict.fromkeys(tray)) * length if is_wide else tuple(tray)

    def _queue(self, length: int, task: int) -> Generator[None, None, list[Queued]]:
        level, tray = self._level, self._tray(length, SeededRandom(0, task), is_wide=task % 4 == 0)
        rules = replace(level.rules, tray=len(tray), hold=False, start_level=0)
        free = replace(level, rules=rules, queue=tray, piece_limit=length, time_limit=None)
        search = LineSearch(free, watchable=False)
        search.least = length
        yield from search.within(_STEPS_TO_FIND)
        steps = search.line.steps() if search.line else ()
        return [queued(step.piece, bool(rules.sprinkle)) for step in steps]

    def _find_stack(self) -> Iterator[None]:
        """Where the earlier stages cannot be won, nothing is ever offered."""
        earlier = replace(self._whole, stages=self._earlier)
        search = yield from ProofSearch(Match(earlier), watchable=False).within(_STEPS_TO_A_STACK)
        if moves := search.verdict.moves:
            level, last = self._level, self._whole.stages[-1]
            board = plays_through(earlier, moves)[-1].board.under(level.rules.specials)
            plan = level.garbage
            if plan and not last.own_garbage:
                plan = plan._replace(start=0, anchored=0)
            self._level = replace(level, board=board, garbage=plan)
        else:
            self._is_hopeless = True
        self._has_stack = True

    def _pieces_needed(self, level: Level, win: list[Placement]) -> int:
        if not self._earlier:
            return len(win)
        plays = plays_through(level, win)[:-1]
        return sum(play.stage_number == len(self._earlier) for play in plays)

    def do(self, task: int) -> Iterator[Offer | None]:
        if not self._has_stack:
            yield from self._find_stack()
        if self._is_hopeless:
            return
        queue = yield from self._queue(self._length_of(task), task)
        doc = _with_queue(self._doc, tuple(map(entry_for, queue)))
        if not (queue and (level := playable_level(doc))):
            return
        found = yield from self.count_solutions(level, _MOST_COUNTED, _STEPS_TO_COUNT)
        recording, moves = found.verdict.recording, found.verdict.moves
        if recording and self._pieces_needed(level, moves) == len(queue):
            doc = doc.changed(solution=to_solution(recording))
            rank = not found.complete, found.solutions, len(queue), task
            yield from self.rated(Offer("", doc, found, moves, rank, key_of(moves)), level)
