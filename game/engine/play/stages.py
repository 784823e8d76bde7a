"""A game that goes through stages."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.play.garbage_feed import GarbageFeed
from game.engine.play.hand import Hand, hand_for
from game.engine.play.play import Play
from game.engine.rng import Rng
from game.engine.rules.level import Level, LevelStage
from game.engine.rules.lock import End, Lock
from game.engine.rules.tally import Start, Tally

_STREAM = 4


class _Beginning(NamedTuple):
    """What a stage is taken back to when it starts again."""

    board: Board
    hand: Hand
    feed: GarbageFeed | None
    tally: Tally


def stage_seed(seed: int, passed: int) -> int:
    """That of the stage which begins after so many."""
    return Rng(seed + passed, _STREAM).below(2**64) if passed else seed


def _dealing(level: Level) -> tuple[object, ...]:
    rules = level.rules
    held = rules.hold, rules.tray, rules.tray and (rules.hovers, not rules.start_level)
    specials = rules.sprinkle, rules.specials
    order = rules.deal, rules.memory, rules.tries, rules.opening_colors, rules.opening_pieces
    return level.shapes, level.queue, order, rules.colors, specials, rules.turning, held


def _can_hand_over(before: Level, after: Level) -> bool:
    """Whether the pieces that the player has seen can still come."""
    old, new = before.rules, after.rules
    is_free = before.queue is None and after.queue is None and not (old.tray or new.tray)
    keeps_specials = set(old.specials) <= set(new.specials)
    return is_free and keeps_specials and (old.turning, old.entry) == (new.turning, new.entry)


class StagedPlay(Play):
    """A stage that ends leaves its `outcome` and no piece, until `next_stage` is called."""

    passed = 0
    """Stages won, in all rounds."""
    misses = 0
    """Times that this stage has started again."""
    _may_retry = True
    _hands: dict[int, Hand] | None = None
    """In a search, each stage's first hand. Ways to one stage must share its deal to be alike."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        super().__init__(level, seed)
        self._end_if_over_at_once()

    @property
    def stage(self) -> LevelStage:
        return self.whole.stages[self.stage_number]

    @property
    def following(self) -> LevelStage:
        return self.whole.stages[(self.stage_number + 1) % len(self.whole.stages)]

    @property
    def played(self) -> int:
        """Pieces, in this try at the stage."""
        return self.tally.pieces - self._beginning.tally.pieces

    @property
    def outline(self) -> int:
        outlines = self.stage.outlines
        return outlines[self.played] if self.piece and self.played < len(outlines) else 0

    @property
    def _has_more(self) -> bool:
        return self.whole.repeats or self.stage_number + 1 < len(self.whole.stages)

    @property
    def flows_on(self) -> bool:
        is_won = self.level.goals.is_open_ended and not (self.end or self.outcome)
        return is_won and self._has_more and not self.following.own_board

    @property
    def keeps_stack(self) -> bool:
        """Whether what follows the `outcome` goes on from this board."""
        return bool(self.outcome and self.outcome.won) and not self.following.own_board

    def _set_up(self) -> None:
        self._adopt(self.stage.level)
        self.hand = hand_for(self.level, self.seed)
        self._lay(self.level.board, self.seed)
        self._note_beginning()

    def _note_beginning(self) -> None:
        self._beginning = _Beginning(self.board, self.hand.copy(), self.feed, self.tally)

    def lean_copy(self) -> Play:
        """Starting again opens no new way to win, so here a failed stage is lost."""
        twin = super().lean_copy()
        assert isinstance(twin, StagedPlay)
        twin._may_retry, twin._hands = False, {}
        return twin

    def _conclude(self, end: End) -> None:
        if self._has_more if end.won else self.stage.retries and self._may_retry:
            self.outcome, self.piece = end, None
        else:
            self.finish(end)

    def finish(self, end: End) -> None:
        super().finish(end)
        self.outcome = None

    def _lock(self, piece: Piece, state: int, corner: int, spin: int, points: int) -> Lock:
        lock = super()._lock(piece, state, corner, spin, points)
        if self.tally.pieces == self.whole.piece_limit and not self.end:
            self.finish(End(self.whole.is_open_ended, "pieces"))
        return lock

    def spawn(self) -> None:
        if not self.outcome:
            super().spawn()

    def _go_on(self) -> None:
        super()._go_on()
        if self.outcome:
            self.next_stage()

    def next_stage(self) -> None:
        """The one that follows, or after a failure the same again."""
        outcome, self.outcome = self.outcome, None
        if outcome and outcome.won:
            self._advance()
        else:
            self._start_again()
        self._note_beginning()
        self.spawn()
        self._end_if_over_at_once()

    def _end_if_over_at_once(self) -> None:
        """A stage that ends before its first piece would do so each time."""
        if self.outcome:
            self.finish(End(False, self.outcome.reason))

    def _start_again(self) -> None:
        board, hand, self.feed, tally = self._beginning
        self.hand, now = hand.copy(), self.tally
        self.tally = tally._replace(pieces=now.pieces, clock=now.clock)
        if self.rules.pieces_per_level or self.rules.seconds_per_level:
            # The failed try raises the speed no more than its clears do.
            pieces, ticks = tally.clock.speed_from
            start = Start(
                pieces + now.pieces - tally.pieces, ticks + now.clock.ticks - tally.clock.ticks
            )
            self.tally = self.tally._replace(clock=now.clock._replace(speed_from=start))
        self._restart_counts(of_speed=False, of_beat=True)
        self.misses += 1
        self._adopt(self.level)
        self._disturb(board)

    def _restart_counts(self, of_speed: bool, of_beat: bool) -> None:
        """Only where a rule reads them: the prover tells positions apart by the clock."""
        tally, rules = self.tally, [part.rules for part in self.whole.parts]
        clock, start = tally.clock, Start(tally.pieces, tally.clock.ticks)
        if of_speed and any(one.pieces_per_level or one.seconds_per_level for one in rules):
            clock = clock._replace(speed_from=start)
        if of_beat and any(one.reactions for one in rules):
            clock = clock._replace(beat_from=start, last_ticks=clock.ticks)
        self.tally = tally._replace(clock=clock)

    def _advance(self) -> None:
        before, stage = self.level, self.following
        self.passed, self.misses = self.passed + 1, 0
        self.stage_number = self.passed % len(self.whole.stages)
        seed = stage_seed(self.seed, self.passed)
        if has_new_pace := stage.level.rules.pace != before.rules.pace:
            self.tally = self.tally._replace(earlier_rows=self.tally.rows)
        self._restart_counts(of_speed=has_new_pace, of_beat=stage.own_board)
        self._adopt(stage.level)
        self.board = self.board.under(self.rules.specials)
        if stage.own_queue or _dealing(before) != _dealing(self.level):
            old, self.hand = self.hand, hand_for(self.level, seed)
            if self._hands is not None:
                self.hand = self._hands.setdefault(self.passed, self.hand).copy()
            if not stage.own_board and _can_hand_over(before, self.level):
                self.hand.take_over(old, before.rules.previews)
        if stage.own_board:
            self.tally = self.tally._replace(combo=0)
        if stage.own_board or stage.own_garbage:
            self._lay(self.level.board if stage.own_board else self.board, seed)
            return
        if before.garbage != self.level.garbage:
            self.feed = GarbageFeed(self.level.garbage, seed) if self.level.garbage else None
        self._disturb(self.board)  # Another gravity may find it loose.


def play_of(level: Level, seed: int = 0) -> Play:
    return StagedPlay(level, seed) if level.stages else Play(level, seed)
