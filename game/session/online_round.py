"""One round of a room on this computer: its bots, its statistics, and what is stored of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import token_hex

from game.engine.inputs import Action
from game.engine.places import LEFT
from game.engine.timing.events import Event
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.net.round_play import RoundPlay
from game.replays.settled_places import settled_place
from game.replays.statistics import Statistics
from game.session.level_records import LevelRecords
from game.session.players import BotPlayer
from game.storage.folder import Library
from game.storage.opponents import online_opponent
from game.storage.records.entries import Entry, enter_friend, enter_game
from game.storage.records.record import Totals, as_friends
from game.storage.replay_files import ResultSave


class OnlineRound:
    def __init__(
        self,
        library: Library,
        doc: LevelDoc,
        play: RoundPlay,
        own: int | None,
        bots: dict[int, BotPlayer],
    ) -> None:
        """`own` is this computer's player, who may be one of the `bots`. A watcher has none."""
        self._library, self.doc, self.play, self.own, self._bots = library, doc, play, own, bots
        self.match, self.entrants = play.match, play.start.entrants
        self.statistics = Statistics(self.match.level)
        """The own player's."""
        self.on_tick: Callable[[list[list[Event]]], object] | None = None
        """Gets each player's events, also for the ticks after the end."""
        self.replay: ReplayDoc | None = None
        """Once it has ended, unless that was before its first move."""
        self._save: ResultSave | None = None
        self.has_ended = False
        for player, bot in bots.items():
            bot.sit(self.match, player)

    @property
    def is_playing(self) -> bool:
        """Whether the own player's game is still on."""
        return self.own is not None and self.play.is_on and not self.match.games[self.own].end

    @property
    def was_called_off(self) -> bool:
        """Whether the host ended it before it was decided."""
        last = self.play.last_tick
        is_reached = last is not None and any(one.ticks >= last for one in self.match.clocks)
        return self.play.is_finished and is_reached

    @property
    def replay_path(self) -> Path | None:
        name = self._save and self._save.replay_file
        return self._library.folder_for(ReplayDoc) / name if name else None

    def apply(self, player: int, action: Action, pressed: bool) -> None:
        if self.is_playing and player == self.own:
            self.match.apply(player, action, pressed)

    def give_up(self) -> None:
        if self.own is not None:
            self.play.give_up(self.own)

    def unseat(self, member: int) -> None:
        """A bot that is removed gives up."""
        for player in [n for n in self._bots if self.entrants[n].member == member]:
            del self._bots[player]
            self.play.give_up(player)

    def follow(self, events: list[list[Event]]) -> None:
        """After each tick."""
        match = self.match
        if (own := self.own) is not None:
            log = match.logs[own]
            self.statistics.note(match.games[own], events[own], log, len(log))
        for player, bot in self._bots.items() if self.play.is_on else ():
            if not (match.clocks[player].is_waiting or match.games[player].end):
                bot.tick()
        if self.on_tick:
            self.on_tick(events)

    def save_if_ended(self) -> None:
        if self.has_ended or self.play.is_on:
            return
        self.has_ended, match = True, self.match
        if self.play.is_finished or any(game.clock for game in match.games):
            players = tuple(map(self.play.player_doc, range(len(self.entrants))))
            own = match.ranking[0] if self.own is None else self.own
            self.replay = ReplayDoc.of(match, self.doc, own=own).changed(players=players)
            self._save = save = ResultSave(self._library, self._entering(), self.replay)
            self._library.pending.attempt(save, "round", save)

    def wins(self, own: int) -> bool | None:
        """A round that is broken off is no loss, unless the own game was lost by then."""
        match = self.match
        if self.play.is_finished:
            return None if match.winner is None and match.places[own] == 1 else own == match.winner
        standings = match.standings
        mine = standings[own]
        is_outlasted = mine.is_knocked_out and any(one.ticks > mine.ticks for one in standings)
        return False if mine.end == LEFT or (match.level.has_attacks and is_outlasted) else None

    def _entering(self) -> Callable[..., object] | None:
        """A bot's result is no person's, so it goes in under the bot's name, as a friend's does."""
        if (own := self.own) is None:
            return None
        match, level = self.match, self.match.level
        records = LevelRecords(self._library, self.doc, level, online_opponent(level))
        game, wins, is_finished = match.games[own], self.wins(own), self.play.is_finished
        is_placed = is_finished or wins is not None or settled_place(match, own)
        record = records.record_of(game.attempt, token_hex(10)).changed(
            players=len(match.games),
            place=match.places[own] if is_placed else None,
            is_draw=is_finished and wins is None,
        )
        if own in self._bots:
            return partial(enter_friend, record=as_friends(record, self.entrants[own].name))
        totals = Totals.of(game.attempt, self.statistics.close(game, match.logs[own]))
        return partial(enter_game, entry=Entry(record, totals, is_result=True, wins_match=wins))
