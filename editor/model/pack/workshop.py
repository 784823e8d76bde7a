"""A pack in the making. Each of its places remembers every puzzle that was made for it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from editor.model.history import History
from editor.model.pack.orders import Order, briefed
from editor.model.pack.variants import Owned, Wish, owned, variant, with_name
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.jobs.job import Job
from game.jobs.task import Failure, Task, in_worker
from game.language import as_a_sentence, sentences, tr, trc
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


def _prepared(
    source: Source, order: Order, levels: Sequence[LevelDoc]
) -> tuple[LevelDoc, Sequence[Brief], list[Owned]]:
    return *briefed(source, order), owned(levels)


def sentence(error: Failure) -> str:
    text = error.problems[0].cause if isinstance(error, BadInputError) else explain(error)
    return as_a_sentence(text)


class Workshop:
    """`warn` hears of a wish that came to nothing. The puzzles will join `levels`. Changes name
    a place by its key, since a puzzle may have come for it after it was drawn."""

    def __init__(
        self, source: Source, warn: Callable[[str], object], levels: Sequence[LevelDoc] = ()
    ) -> None:
        self._source, self._warn, self._levels = source, warn, levels
        self._had: set[Hashable] = set()
        """The canonical form of each puzzle that the designer has or has had."""
        self.history: History[Places, int] = History((), -1)
        self.chosen = -1
        """The key of a place."""
        self.problem = ""
        """Why the last order gave too few."""
        self.order: Order | None = None
        """The last one."""
        self._keys, self._wish_seeds = count(), count(0, _SEEDS_A_WISH)
        self._briefing: Task[tuple[LevelDoc, Sequence[Brief], list[Owned]]] | None = None
        self._job: Job[PuzzleGenerator] | None = None
        self._made_from: LevelDoc | None = None
        self._awaited: dict[int, Brief] = {}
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
        """The puzzles that are made, and those that were asked for."""
        return (self._job.work.made, self._job.work.levels) if self._job else (0, 0)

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
        self._do(label, places, gesture)

    def _names(self, but: int) -> set[str]:
        shown = (p.doc for one in self.history.state if one.key != but and (p := one.puzzle))
        return {level.name for level in (*self._levels, *shown)}

    def _add(
        self, label: str, place: Place, new: Version, shows: bool, gesture: object = None
    ) -> None:
        self._had.add(new.puzzle.canonical_form)
        new = new._replace(puzzle=with_name(new.puzzle, self._names(but=place.key)))
        shown = len(place.versions) if shows else place.shown
        self._put(label, place._replace(versions=(*place.versions, new), shown=shown), gesture)

    def make(self, order: Order) -> None:
        """New puzzles for all places but those that are kept."""
        self.stop()
        self.order, self.problem = order, ""
        self._briefing = in_worker(partial(_prepared, self._source, order, self._levels))

    def _lay_out(self, briefs: Sequence[Brief]) -> list[Place]:
        """Old places stay where they are, and new ones follow them. Each kept puzzle stands for
        the brief that is most like its own. Where the briefs run out, only kept places stay."""
        free, places = list(briefs), list[Place]()
        for place in self.places:
            if place.is_kept and free:
                free.remove(min(free, key=partial(_distance, place.brief)))
        for place in self.places:
            if place.is_kept or free:
                places.append(place if place.is_kept else place._replace(brief=free.pop(0)))
        return places + [Place(next(self._keys), brief) for brief in free]

    def _start(self, source: LevelDoc, briefs: Sequence[Brief], others: Sequence[Owned]) -> None:
        assert self.order
        places = self._lay_out(briefs)
        self._awaited = {place.key: place.brief for place in places if not place.is_kept}
        if not self._awaited:
            self.problem = tr("Every puzzle is kept. Let one go, or ask for more puzzles.")
            return
        self._had.update(one.canonical_form for one in others)
        had = [*map(Owned, self._had)]
        self._job = Job(PuzzleGenerator(source, [*self._awaited.values()], self.order.seed, had))
        self._made_from, self._before = source, self.history.state
        self._do(tr("Make puzzles"), places, self._job)
        self._as_laid_out = self.history.state

    def _take_arrivals(self, job: Job[PuzzleGenerator], is_over: bool = False) -> None:
        """Those with one number of pieces come together, and after all shorter ones. So they have
        the order and the names that the command line gives them, and no card moves later."""
        assert self._made_from
        for pieces in sorted({brief.pieces for brief in self._awaited.values()}):
            keys = [key for key, brief in self._awaited.items() if brief.pieces == pieces]
            made = [one for one in job.work.puzzles if one.brief.pieces == pieces]
            if len(made) < len(keys) and not is_over:
                return
            new = [one for one in made if one.canonical_form not in self._had]
            if len(new) < len(made):  # A wish was granted after the job began.
                self.problem = tr("A puzzle was left out, since you have its like already.")
            for key in keys:
                del self._awaited[key]
                if new and (place := self._place(key)):
                    version = Version(new.pop(0), self._made_from)
                    self._add(tr("Make puzzles"), place, version, not place.is_kept, job)

    def _finish(self, job: Job[PuzzleGenerator]) -> None:
        job.cancel()
        self._take_arrivals(job, is_over=True)
        if self.history.state is self._as_laid_out:  # This leaves no step to undo.
            self._do(tr("Make puzzles"), self._before, job)
        self._job = None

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
            if job.is_running:
                self._take_arrivals(job)
            else:
                why = sentence(OSError(job.failure)) if job.failure else job.work.shortfall
                self.problem = why or self.problem
                self._finish(job)
        self._keep_up_with_wishes()

    def wish(self, key: int, wish: Wish) -> None:
        """It comes in the background, as another version of that place."""
        self.withdraw(key)
        self._wishes[key] = _Wished(wish)

    def withdraw(self, key: int) -> None:
        if (wished := self._wishes.pop(key, None)) and wished.task:
            wished.task.cancel()

    def _grant(self, place: Place, wish: Wish, new: Version) -> None:
        unshown = self._job.work.puzzles if self._job else ()
        if new.puzzle.canonical_form in self._had.union(one.canonical_form for one in unshown):
            self.wish(place.key, wish)  # Another worker has made the same meanwhile.
        else:
            self._add(tr("The new version"), place, new, True)

    def _keep_up_with_wishes(self) -> None:
        for key, (wish, task, source) in list(self._wishes.items())[:_WISHES_AT_ONCE]:
            if not ((place := self._place(key)) and place.versions and self.order):
                self.withdraw(key)
            elif not (task and source):
                like, source = place.versions[place.shown]
                others = [*map(Owned, self._had)]
                seed = self.order.seed + next(self._wish_seeds)
                task = in_worker(partial(variant, source, like, wish, seed, others))
                self._wishes[key] = _Wished(wish, task, source)
            elif task.poll(_TURN):
                del self._wishes[key]
                try:
                    self._grant(place, wish, Version(task.result(), source))
                except (BadInputError, OSError) as error:
                    number = self.places.index(place) + 1
                    stays = tr("Puzzle {number} stays as it is.", number=number)
                    self._warn(sentences(stays, sentence(error)))

    def show(self, key: int, version: int) -> None:
        """It gets a new name only if another puzzle has taken its own meanwhile."""
        if not (place := self._place(key)) or place.shown == version:
            return
        versions, taken = list(place.versions), self._names(but=key)
        if (puzzle := versions[version].puzzle).doc.name in taken:
            versions[version] = versions[version]._replace(puzzle=with_name(puzzle, taken))
        place = place._replace(versions=tuple(versions), shown=version)
        self._put(tr("The choice of version"), place, ("version", key))

    def keep(self, key: int, is_kept: bool) -> None:
        if place := self._place(key):
            self._put(trc("a puzzle", "Keep"), place._replace(is_kept=is_kept))

    def remove(self, key: int) -> None:
        keys = [place.key for place in self.places]
        at = keys.index(key)
        self.chosen = next(iter(keys[at + 1 :] or keys[:at][::-1]), -1)
        rest = tuple(one for one in self.history.state if one.key != key)
        self.history.do(tr("Remove a puzzle"), rest, key, self.chosen)

    @property
    def is_rising(self) -> bool:
        figures = [puzzle.rating.difficulty for puzzle in self.puzzles]
        return figures == sorted(figures)

    def sort(self) -> None:
        rated = [(puzzle.rating.difficulty, one) for one in self.places if (puzzle := one.puzzle)]
        self._do(tr("Sort"), (place for _, place in sorted(rated, key=lambda pair: pair[0])))

    def undo(self) -> None:
        was_empty_handed = self._job and not self._job.work.made
        self.stop()
        if not was_empty_handed:  # Or stopping has undone it already.
            self.chosen, self.problem = self.history.undo(), ""

    def redo(self) -> None:
        self.stop()
        self.chosen, self.problem = self.history.redo(), ""
