"""One level being played, from the first try until it is left."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Action, Handling
from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.ranking import BY_SURVIVAL, BY_TIME, Attempt
from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.replays.any_match import AnyGame, AnyMatch, match_of
from game.replays.review import Review
from game.replays.settled_places import settled_place
from game.search.bot.registry import VERSUS_BOTS
from game.search.movegen.line_inputs import Placement
from game.session.guide import Bearings, Guide
from game.session.hints import Hint
from game.session.level_records import LevelRecords
from game.session.live_match import LiveMatch
from game.session.medals import HelpUsed
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.session.players import BotPlayer, NewBot
from game.session.saving import GameResult, GameSaver, GameSoFar, LeavingSave
from game.session.series import Series
from game.session.standby import Standby
from game.storage.folder import Library
from game.storage.unfinished import ResumeState, StoredPlace

CatchUp = Callable[[Review, Callable[[Review], object]], object]
"""Plays a review through and then passes it on. A window does that between its frames."""

_COUNTDOWN = 3 * TICKS_PER_SECOND // 2
_LONG_GAME, _MANY_PIECES = 60 * TICKS_PER_SECOND, 10
"""From here on, a game that is left waits to be resumed, unasked."""
_SHORT_PUZZLE = 3
"""Moves."""
_REVIEW_A_TICK = 0.0003
"""Seconds for playing the game to beat through, which then stays well ahead of this one."""


def _at_once(review: Review, then: Callable[[Review], object]) -> None:
    then(review.work())


class Session:
    def __init__(
        self,
        library: Library,
        doc: LevelDoc,
        options: PlayOptions = DEFAULT_OPTIONS,
        new_bot: NewBot | None = None,
    ) -> None:
        """Without `new_bot`, the caller gives the bots' inputs too."""
        self.library, self.doc, self.options = library, doc, options
        self.players, self.own = options.players, options.own
        self.level = level = options.start.level if options.start else to_level(doc)
        self.records = LevelRecords(library, doc, level, options.opponent, options.is_in_campaign)
        has_clock = any(part.time_limit or part.rules.start_level for part in level.parts)
        is_raced = level.rank in (BY_TIME, BY_SURVIVAL) or any(one.bot for one in self.players)
        self.is_timed = bool(has_clock or level.time_limit or is_raced)
        self.can_undo = options.is_practice or doc.is_puzzle
        state = options.waiting.state if options.waiting else ResumeState()
        count = len(self.players)
        lone = self.own if count > 2 and len(options.seats) == 1 else None
        self.series = Series(count, options.first_to, state.rounds, lone) if count > 1 else None
        self.bots: dict[int, BotPlayer] = {
            number: new_bot(level, VERSUS_BOTS[player.bot], randbits(32))
            for number, player in enumerate(self.players)
            if player.bot and new_bot
        }
        self.hint: Hint | None = None
        self._hints = state.hints
        """Since the last win: a restart does not make the player forget one."""
        self.guide: Guide | None = None
        """From the first of those."""
        self.hinted: Sequence[Placement] = ()
        """The solution that the hints for the last win spoke of."""
        self._way_back = range(0)
        """The numbers of placed pieces through which a hint told the player to undo."""
        self._begin(options.seed, options.start, state.undos)
        if self._hints:
            self.guide = Guide(doc, self.match.seed)

    @property
    def match(self) -> AnyMatch:
        """A restart or an undo makes it another object."""
        return self.live.match

    @property
    def game(self) -> AnyGame:
        """The own player's."""
        return self.live.match.games[self.own]

    @property
    def attempt(self) -> Attempt:
        return self.live.attempt(self.own)

    @property
    def is_over(self) -> bool:
        """For the people at this computer. Several bots may still be fighting."""
        is_lone = self.series and self.series.lone is not None
        return self.match.over or bool(is_lone and settled_place(self.match, self.own))

    @property
    def has_a_lesson(self) -> bool:
        """Words of a campaign's level that are to be read before the clock starts."""
        return self.is_timed and self.is_taught

    # Starting, restarting, undoing and redoing.

    def _begin(self, seed: int | None, start: Review | None, undos: int = 0) -> None:
        self.saver, self._undos = GameSaver(self.records, self.options, start), undos
        self._undone_towers: list[Callable[[], Review]] = []
        """Each builds the tower as it was before an undo."""
        self._handlings = [self._handling_at(player.seat) for player in self.players]
        if self.series:
            self.series.begin_round()
        if start:
            self._go_on_from(start)
            self.count_down()
        else:
            countdown = _COUNTDOWN if self.is_timed and not self.options.is_test else 0
            seed = randbits(48) if seed is None else seed
            match = match_of(self.level, seed, self._handlings, countdown)
            self._play(LiveMatch(match, self.own if self.can_undo else None))
        has_pace = self.options.has_records and not (self.series or self.options.rival)
        self.to_beat = self.records.best_game(self.saver.id) if has_pace else self.options.rival

    def _handling_at(self, seat: str) -> Handling:
        return self.library.settings.value.handling_of(seat).value if seat else DEFAULT_HANDLING

    def _go_on_from(self, start: Review) -> None:
        self._play(LiveMatch.after(start, self.can_undo))
        if self.options.is_practice and isinstance(self.match, Match):
            for number in self.options.seats:  # The recording may be somebody else's.
                self.match.games[number].handling = self._handlings[number]

    def _play(self, live: LiveMatch) -> None:
        self.live, self.standby = live, Standby()
        self.result: GameResult | None = None
        self.solved_with: HelpUsed | None = None
        self._left_at: Attempt | None = None
        """How far the game had come when it was last saved, or given up, on leaving."""
        self._drop_hint()
        for number, bot in self.bots.items():
            assert isinstance(live.match, Match)
            bot.sit(live.match, number)

    def restart(self, seed: int | None = None, catch_up: CatchUp = _at_once) -> None:
        """Also for the next round. A practice that began within a game begins there again."""
        self._save_now_or_later(self._leaving_save(waits=False))
        self.saver.abandon()
        if (start := self.options.start) and self.options.is_practice:
            again = Review(start.doc, self.level, start.playback.length)
            catch_up(again, partial(self._begin, None))
        else:
            self._begin(self.options.seed if seed is None else seed, None)

    def undo(self, catch_up: CatchUp = _at_once) -> None:
        """Back to before the own player's last piece."""
        self._undos += 1
        if self.solved_with:  # It is still the same try, and its hints still count.
            self._hints = self.solved_with.hints
        if isinstance(self.match, Match):
            self.live.undo()
            self._wait_for_a_key()
        else:  # A tower cannot be copied, so it is built again.
            pieces, match, replay = self.game.play.tally.pieces, self.match, self.replay()
            clock = self.live.statistics[self.own].clock_before(pieces)
            now: Callable[[], Review] = partial(Review, replay, self.level, match.ticks)
            undone = [*self._undone_towers, now] if pieces else self._undone_towers
            before = Review(replay, self.level, match.countdown + clock)
            catch_up(before, partial(self._take_tower, undone))

    @property
    def can_redo(self) -> bool:
        """Until another piece is placed."""
        return self.live.can_redo or bool(self._undone_towers)

    def redo(self, catch_up: CatchUp = _at_once) -> None:
        """Puts back the piece that was last undone. The undo still counts against a medal."""
        if self.live.can_redo:
            self.live.redo()
            self._wait_for_a_key()
        elif self._undone_towers:
            *undone, latest = self._undone_towers
            catch_up(latest(), partial(self._take_tower, undone))

    def _wait_for_a_key(self) -> None:
        """The piece must not fall again before the player is ready."""
        self._play(self.live)
        self.standby.waits_for_a_key = self._is_running

    def _take_tower(self, undone: list[Callable[[], Review]], review: Review) -> None:
        self._undone_towers = undone
        self._go_on_from(review)

    # Inputs and time.

    @property
    def _is_running(self) -> bool:
        """Time counts, and the game is past its own countdown."""
        return self.is_timed and not (self.is_over or self.game.countdown)

    def count_down(self) -> None:
        """Gives the players time to find their keys before the game goes on."""
        if self._is_running and not self.standby.waits_for_a_key:
            self.standby.ticks = _COUNTDOWN

    def apply(self, player: int, action: Action, pressed: bool) -> None:
        if pressed and self._waits_for_hint:
            self._drop_hint()
        if self.standby.ticks:
            self.standby.inputs.append((player, action, pressed))
        else:
            self.apply_at_once(player, action, pressed)

    def apply_at_once(self, player: int, action: Action, pressed: bool) -> None:
        """For the mouse, whose moves neither wait for a countdown nor give up on a hint."""
        self.standby.waits_for_a_key &= not pressed
        could_hold = self.hint and not self.game.play.hand.hold_used
        self.live.apply(player, action, pressed)
        self._follow_with_hint(bool(could_hold) and self.game.play.hand.hold_used)

    def tick(self) -> list[list[Event]] | None:
        """Gives each player's events, or None while the game stands still."""
        standby = self.standby
        if standby.waits_for_a_key or self._waits_for_hint:
            return None
        if standby.ticks:
            standby.ticks -= 1
            for one in () if standby.ticks else standby.take(self._handlings):
                self.apply_at_once(*one)
            return None
        for bot in self.bots.values():
            bot.tick()
        pieces, events = self.game.play.tally.pieces, self.live.tick()
        if self.game.play.tally.pieces != pieces:
            self._undone_towers.clear()
        self._follow_with_hint()
        if self.to_beat:
            self.to_beat.work(_REVIEW_A_TICK)
        self._finish_if_over()
        return events

    # Hints.

    @property
    def _waits_for_hint(self) -> bool:
        """A hint is checked from the position in which it was asked for."""
        return bool(self.hint and self.hint.is_thinking and self.is_timed)

    def ask_for_hint(self) -> None:
        """One that tells only the idea searches just to say whether the game is lost already."""
        assert isinstance(self.match, Match)
        if self.hint and self.hint.is_thinking:
            self._hints += 1
        elif not self.match.over:
            self.guide = self.guide or Guide(self.doc, self.match.seed)
            if (hint := Hint(self.match, self.own, self.guide)).is_thinking:
                self.hint, self._hints = hint, self._hints + 1

    @property
    def bearings(self) -> Bearings:
        match = self.match
        return (
            self.guide.bearings(match, self.own)
            if self.guide and isinstance(match, Match)
            else Bearings()
        )

    @property
    def is_taught(self) -> bool:
        """A campaign's level tells its rules and its idea in its own words."""
        return self.options.is_in_campaign and bool(self.doc.description)

    @property
    def hint_shows_move(self) -> bool:
        """The first does too, where the idea alone would not be worth the medal."""
        if self._hints > 1 or self.is_taught:
            return True
        if not self.guide or self.guide.search.is_thinking:
            return False
        rest, _, idea, moves_before = self.bearings
        is_short = len(self.guide.moves) <= _SHORT_PUZZLE
        return not (rest and idea) or (is_short and moves_before == 0 and len(idea.occasions) == 1)

    @property
    def moves_to_undo(self) -> int:
        """From a position that a hint found lost, back to the guide's solution."""
        pieces = self.game.play.tally.pieces
        return pieces - self._way_back.start if pieces in self._way_back else 0

    def poll_hint(self) -> None:
        if self.guide:
            self.guide.search.poll()
        if self.hint and self.hint.poll():
            self.count_down()
        pieces, verdict = self.game.play.tally.pieces, self.hint and self.hint.verdict
        start, stop = self._way_back.start, self._way_back.stop
        if verdict and not verdict.moves and (back_to := self.bearings.last_on_course) is not None:
            self._way_back = range(back_to, pieces + 1)
        else:  # Another move, or a win from here, ends the advice.
            self._way_back = range(start, pieces + 1) if pieces < stop and not verdict else range(0)

    def _follow_with_hint(self, has_held: bool = False) -> None:
        if (hint := self.hint) and (
            hint.pieces != self.game.play.tally.pieces or (has_held and not hint.follow_hold())
        ):
            self._drop_hint()

    def _drop_hint(self) -> None:
        if self.hint:
            self.hint.cancel()
        self.hint = None

    def _drop_guide(self) -> None:
        if self.guide:
            self.guide.search.cancel()
        self.guide = None

    # The end, and leaving before it.

    def replay(self) -> ReplayDoc:
        """Of the game so far."""
        return ReplayDoc.of(self.match, self.doc, [one.name for one in self.players], self.own)

    def _so_far(self) -> GameSoFar:
        replay = None if self.options.is_practice else self.replay()
        return GameSoFar(self.attempt, self.live.totals(self.own), replay)

    def _finish_if_over(self) -> None:
        if self.result or not self.is_over:
            return
        game, medal, wins_match = self._so_far(), 0, None
        if self.series:
            self.series.end_round(self.live)
            wins_match = self.series.is_won_by(self.own)
            game = game._replace(is_draw=self.series.winner is None)
        if game.attempt.won and self.doc.is_puzzle:
            self.solved_with = HelpUsed(self._hints, self._undos)
            medal, self._hints = self.solved_with.medal, 0
            self.hinted = self.guide.moves if self.guide else ()
            self._drop_guide()
        self.result = self.saver.finish(game, medal, wins_match)
        if game.attempt.won and self.options.on_win and isinstance(self.match, Match):
            self.options.on_win(Recording.of(self.match))

    @property
    def can_be_finished_later(self) -> bool:
        is_under_way = not self.is_over and self.game.play.tally.pieces > 0
        return is_under_way and self.options.has_records

    def _resume_state(self) -> ResumeState:
        place, series = self.options.place, self.series
        return ResumeState(
            hints=self._hints,
            undos=self._undos,
            first_to=self.options.first_to,
            rounds=series.figures if series else (),
            place=place and StoredPlace(pack=place.pack, number=place.number, of=place.of),
        )

    def _leaving_save(self, waits: bool) -> LeavingSave | None:
        self._finish_if_over()
        if self.is_over or not self.options.counts or self._left_at == self.attempt:
            return None
        return self.saver.leaving_save(self._so_far(), self._resume_state() if waits else None)

    def leaving_save(self, finish_later: bool = False) -> LeavingSave | None:
        """None if all is kept already. Call `mark_left` once it has succeeded or is given up."""
        if finish_later:
            self._left_at = None
        is_long = self.game.clock >= _LONG_GAME and self.game.play.tally.pieces >= _MANY_PIECES
        waits = finish_later or is_long or bool(self.saver.waiting)
        return self._leaving_save(waits and self.can_be_finished_later)

    def mark_left(self) -> None:
        self._left_at = self.attempt

    def _save_now_or_later(self, save: LeavingSave | None) -> str:
        if not save:
            return ""
        self.mark_left()
        return save.news if self.library.pending.attempt(save, "game", save) else ""

    def save(self, finish_later: bool = False) -> str:
        """Keeps the game as it stands, now or once the disk takes it. Gives what is to be said."""
        return self._save_now_or_later(self.leaving_save(finish_later))

    def close(self) -> str:
        """Saves, and ends the processes of the bots and the prover."""
        self._drop_hint()
        self._drop_guide()
        for bot in self.bots.values():
            bot.close()
        return self.save()
