"""A pack in the making. Each of its places remembers every puzzle that was made for it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from editor.model.history import History
from editor.model.pack.orders import Order, briefed
from editor.model.pack.variants import Wish, variant, with_name
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.jobs.job import Job
from game.jobs.task import Failure, Task, in_worker
from game.puzzles.briefs import Brief
from game.puzzles.candidates import Puzzle
from game.puzzles.generator import PuzzleGenerator, pack_doc
from game.puzzles.templates import Source
from game.storage.files import explain

_WISHES_AT_ONCE = 2
_TURN = 0.005
_SEEDS_A_WISH = 10


class Version(NamedTuple):
    puzzle: Puzzle
    source: LevelDoc
    """What it was made from. The settings may have changed since."""


class Place(NamedTuple):
    key: int
    brief: Brief
    versions: tuple[Version, ...] = ()
    shown: int = 0
    is_kept: bool = False

    @property
    def puzzle(self) -> Puzzle | None:
        return self.versions[self.shown].puzzle if self.versions else None


Places = tuple[Place, ...]


class _Wished(NamedTuple):
    wish: Wish
    task: Task[Puzzle] | None = None
    """None while it waits for its turn."""
    source: LevelDoc | None = None


def _distance(one: Brief, other: Brief) -> tuple[int, ...]:
    return abs(one.pieces - other.pieces), abs(one.tenths - other.tenths)


def sentence(error: Failure) -> str:
    text = error.problems[0].cause if isinstance(error, BadInputError) else explain(error)
    return f"{text[:1].upper()}{text[1:]}."


class Workshop:
    """`warn` hears of a wish that came to nothing. `names` are taken by other levels. Changes name
    a place by its key, since a puzzle may have come for it after it was drawn."""

    def __init__(
        self, source: Source, warn: Callable[[str], object], names: Collection[str] = ()
    ) -> None:
        self._source, self._warn, self._names = source, warn, names
        self.history: History[Places, int] = History((), -1)
        self.chosen = -1
        """The key of a place."""
        self.problem = ""
        """Why the last order gave too few."""
        self.order: Order | None = None
        """The last one."""
        self._keys, self._wish_seeds = count(), count(0, _SEEDS_A_WISH)
        self._briefing: Task[tuple[LevelDoc, Sequence[Brief]]] | None = None
        self._job: Job[PuzzleGenerator] | None = None
        self._made_from: LevelDoc | None = None
        self._awaited: dict[int, Brief] = {}
        self._arrived: dict[int, Puzzle] = {}
        """By the key of its place."""
        self._before: Places = ()
        self._as_laid_out: Places = ()
        self._wishes: dict[int, _Wished] = {}

    @property
    def places(self) -> list[Place]:
        """Those that have a puzzle, or are about to."""
        return [one for one in self.history.state if one.versions or one.key in self._awaited]

    @property
    def puzzles(self) -> list[Puzzle]:
        return [puzzle for place in self.history.state if (puzzle := place.puzzle)]

    @property
    def pack(self) -> PackDoc:
        return pack_doc(self._source, [puzzle.doc for puzzle in self.puzzles])

    @property
    def is_making(self) -> bool:
        return bool(self._briefing or self._job)

    @property
    def is_busy(self) -> bool:
        return self.is_making or bool(self._wishes)

    @property
    def progress(self) -> tuple[int, int]:
        """The puzzles that have come, and those that were asked for."""
        return len(self._arrived), len(self._arrived) + len(self._awaited)

    def is_awaited(self, place: Place) -> bool:
        return place.key in self._awaited and not place.is_kept

    def wish_for(self, place: Place) -> Wish | None:
        return self._wishes[place.key].wish if place.key in self._wishes else None

    def _place(self, key: int) -> Place | None:
        return next((one for one in self.history.state if one.key == key), None)

    def _do(self, label: str, places: Iterable[Place], gesture: object = None) -> None:
        self.history.do(label, tuple(places), self.chosen, self.chosen, gesture)

    def _put(self, label: str, place: Place, gesture: object = None) -> None:
        places = [place if one.key == place.key else one for one in self.history.state]
        self._do(label, self._named(places, {place.key}, only_clashes=True), gesture)

    def _named(
        self, places: Sequence[Place], keys: Collection[int], only_clashes: bool = False
    ) -> list[Place]:
        """Those with the `keys` get names that no other has."""
        taken = {p.doc.name for one in places if one.key not in keys and (p := one.puzzle)}
        taken.update(self._names)

        def renamed(place: Place) -> Place:
            if not (place.key in keys and (puzzle := place.puzzle)):
                return place
            if only_clashes and puzzle.doc.name and puzzle.doc.name not in taken:
                return place
            versions, puzzle = list(place.versions), with_name(puzzle, taken)
            versions[place.shown] = versions[place.shown]._replace(puzzle=puzzle)
            taken.add(puzzle.doc.name)
            return place._replace(versions=tuple(versions))

        return [*map(renamed, places)]

    def _add(
        self, label: str, place: Place, new: Version, shows: bool, gesture: object = None
    ) -> None:
        taken = {*self._names, *(puzzle.doc.name for puzzle in self.puzzles)}
        new = new._replace(puzzle=with_name(new.puzzle, taken))
        shown = len(place.versions) if shows else place.shown
        self._put(label, place._replace(versions=(*place.versions, new), shown=shown), gesture)

    def make(self, order: Order) -> None:
        """New puzzles for all places but those that are kept."""
        self.stop()
        self.order, self.problem = order, ""
        self._briefing = in_worker(partial(briefed, self._source, order))

    def _lay_out(self, briefs: Sequence[Brief]) -> list[Place]:
        """Each old place takes the free brief that is most like its own, the kept ones first.
        Where the briefs run out, only kept places stay."""
        free, spots = set(range(len(briefs))), list[tuple[int, Place]]()
        for at, place in sorted(enumerate(self.places), key=lambda one: not one[1].is_kept):
            if not (free or place.is_kept):
                break
            near = free or range(len(briefs))
            *_, spot = min((_distance(briefs[n], place.brief), abs(n - at), n) for n in near)
            free.discard(spot)
            spots.append((spot, place if place.is_kept else place._replace(brief=briefs[spot])))
        spots += [(spot, Place(next(self._keys), briefs[spot])) for spot in sorted(free)]
        return [place for _, place in sorted(spots, key=lambda one: one[0])]

    def _start(self, source: LevelDoc, briefs: Sequence[Brief]) -> None:
        assert self.order
        places = self._lay_out(briefs)
        self._awaited = {place.key: place.brief for place in places if not place.is_kept}
        if not self._awaited:
            self.problem = "Every puzzle is kept. Let one go, or ask for more puzzles."
            return
        kept = [puzzle for place in places if place.is_kept and (puzzle := place.puzzle)]
        self._job = Job(PuzzleGenerator(source, [*self._awaited.values()], self.order.seed, kept))
        self._made_from, self._before = source, self.history.state
        self._do("Make puzzles", places, self._job)
        self._as_laid_out = self.history.state

    def _take_arrivals(self, job: Job[PuzzleGenerator]) -> None:
        assert self._made_from
        known, awaited = {*map(id, self._arrived.values())}, self._awaited
        for puzzle in job.work.puzzles:
            if id(puzzle) in known:
                continue
            key = min(awaited, key=lambda key: _distance(awaited[key], puzzle.brief))
            del awaited[key]
            self._arrived[key] = puzzle
            if place := self._place(key):
                new = Version(puzzle, self._made_from)
                self._add("Make puzzles", place, new, not place.is_kept, job)

    def _finish(self, job: Job[PuzzleGenerator]) -> None:
        """The new ones get the order and the names that the command line would give them."""
        job.cancel()
        state = self.history.state
        number_of = {id(puzzle): number for number, puzzle in enumerate(job.work.puzzles)}
        ranks = {
            place.key: number_of[id(arrival)]
            for place in state
            if (puzzle := place.puzzle) and (arrival := self._arrived.get(place.key))
            if puzzle.canonical_form == arrival.canonical_form
        }
        new = sorted((one for one in state if one.key in ranks), key=lambda one: ranks[one.key])
        rising = iter(new)
        places = [next(rising) if place.key in ranks else place for place in state]
        if self._arrived:
            unkept = {place.key for place in new if not place.is_kept}
            self._do("Make puzzles", self._named(places, unkept), job)
        elif state is self._as_laid_out:  # This leaves no step to undo.
            self._do("Make puzzles", self._before, job)
        self._job, self._awaited, self._arrived = None, {}, {}

    def stop(self) -> None:
        """What has been made stays, and so do the old puzzles that were not yet replaced."""
        if self._briefing:
            self._briefing.cancel()
        if self._job:
            self._finish(self._job)
        self._briefing = None

    def close(self) -> None:
        self.stop()
        for key in list(self._wishes):
            self.withdraw(key)

    def keep_up(self) -> None:
        if (briefing := self._briefing) and briefing.poll(_TURN):
            self._briefing = None
            try:
                self._start(*briefing.result())
            except (BadInputError, OSError) as error:
                self.problem = sentence(error)
        if (job := self._job) and job.poll():
            self._take_arrivals(job)
            if not job.is_running:
                self.problem = sentence(OSError(job.failure)) if job.failure else job.work.shortfall
                self._finish(job)
        self._keep_up_with_wishes()

    def wish(self, key: int, wish: Wish) -> None:
        """It comes in the background, as another version of that place."""
        self.withdraw(key)
        self._wishes[key] = _Wished(wish)

    def withdraw(self, key: int) -> None:
        if (wished := self._wishes.pop(key, None)) and wished.task:
            wished.task.cancel()

    def _keep_up_with_wishes(self) -> None:
        for key, (wish, task, source) in list(self._wishes.items())[:_WISHES_AT_ONCE]:
            if not ((place := self._place(key)) and place.versions and self.order):
                self.withdraw(key)
            elif not (task and source):
                like, source = place.versions[place.shown]
                others = [*self.puzzles, *(version.puzzle for version in place.versions)]
                seed = self.order.seed + next(self._wish_seeds)
                task = in_worker(partial(variant, source, like, wish, seed, others))
                self._wishes[key] = _Wished(wish, task, source)
            elif task.poll(_TURN):
                del self._wishes[key]
                try:
                    self._add("The new version", place, Version(task.result(), source), True)
                except (BadInputError, OSError) as error:
                    number = self.places.index(place) + 1
                    self._warn(f"Puzzle {number} stays as it is. {sentence(error)}")

    def show(self, key: int, version: int) -> None:
        if place := self._place(key):
            self._put("The choice of version", place._replace(shown=version), ("version", key))

    def keep(self, key: int, is_kept: bool) -> None:
        if place := self._place(key):
            self._put("Keep", place._replace(is_kept=is_kept))

    def remove(self, key: int) -> None:
        keys = [place.key for place in self.places]
        at = keys.index(key)
        self.chosen = next(iter(keys[at + 1 :] or keys[:at][::-1]), -1)
        rest = tuple(one for one in self.history.state if one.key != key)
        self.history.do("Remove a puzzle", rest, key, self.chosen)

    @property
    def is_rising(self) -> bool:
        figures = [puzzle.rating.difficulty for puzzle in self.puzzles]
        return figures == sorted(figures)

    def sort(self) -> None:
        rated = [(puzzle.rating.difficulty, one) for one in self.places if (puzzle := one.puzzle)]
        self._do("Sort", (place for _, place in sorted(rated, key=lambda pair: pair[0])))

    def undo(self) -> None:
        was_empty_handed = self._job and not self._arrived
        self.stop()
        if not was_empty_handed:  # Or stopping has undone it already.
            self.chosen, self.problem = self.history.undo(), ""

    def redo(self) -> None:
        self.stop()
        self.chosen, self.problem = self.history.redo(), ""
