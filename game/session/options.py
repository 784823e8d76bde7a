"""Why and how a level is played, beyond what its document says."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.playback import Recording
from game.formats.model.replay import ReplayDoc
from game.language import joined, tr, trc
from game.replays.review import Review
from game.session.players import Player, players_against, players_in
from game.storage.opponents import PERSON, opponents_key
from game.storage.records.titles import pack_title
from game.storage.unfinished import UnfinishedGame


class PlaceInPack(NamedTuple):
    pack: str
    """Its name, or in a campaign the chapter's."""
    number: int
    of: int
    play_next: Callable[[], object] | None = None
    """The next level may be of the next pack."""
    is_finished_now: Callable[[], bool] = lambda: False
    """Whether all levels are won, and were not when this one began."""
    next_label: str = tr("Next level")
    """For the button that calls `play_next`."""
    leave_label: str = tr("Leave")
    news: Callable[[], str] = str
    """What the result has opened in a campaign."""
    is_in_campaign: bool = False

    @property
    def text(self) -> str:
        place = trc(
            "a level's place in its pack", "{number} of {total}", number=self.number, total=self.of
        )
        return joined(" · ", (self.pack or tr("Untitled"), place))


class PlayOptions(NamedTuple):
    players: tuple[Player, ...] = players_against("")
    own: int = 0
    """The number of the player whose result, records and medals these are."""
    first_to: int = 1
    """The rounds that win a match."""
    seed: int | None = None
    """Of every try. Without one, each try is dealt anew."""
    is_practice: bool = False
    is_test: bool = False
    """A trial from the editor."""
    on_win: Callable[[Recording], object] | None = None
    """Gets each game that is won on the grid."""
    rival: Review | None = None
    """A finished game that is played again beside this one."""
    start: Review | None = None
    """A game to go on from."""
    waiting: UnfinishedGame | None = None
    """The file of `start`, if that is a game that was left."""
    place: PlaceInPack | None = None

    @property
    def counts(self) -> bool:
        """For the records."""
        return not (self.is_test or self.is_practice)

    @property
    def is_in_campaign(self) -> bool:
        return bool(self.place and self.place.is_in_campaign)

    @property
    def seats(self) -> dict[int, str]:
        """By the numbers of the players who are at this computer."""
        return {number: player.seat for number, player in enumerate(self.players) if player.seat}

    @property
    def has_records(self) -> bool:
        """People who share a computer get a tally of matches, but no table of scores."""
        return self.counts and len(self.seats) == 1

    @property
    def opponent(self) -> str:
        """All the other players, as the records name them."""
        others = (player for number, player in enumerate(self.players) if number != self.own)
        return opponents_key(player.bot or PERSON for player in others)

    def against(self, opponent: str) -> "PlayOptions":
        return self._replace(players=players_against(opponent), own=0)

    def _seated_as_in(self, replay: ReplayDoc) -> "PlayOptions":
        return self._replace(players=players_in(replay), own=replay.own)

    def starting_from(self, start: Review) -> "PlayOptions":
        return self._seated_as_in(start.doc)._replace(start=start)

    def resuming(self, waiting: UnfinishedGame) -> "PlayOptions":
        """It still needs a `start`, which may take long to play through."""
        place = self.place
        if not place and (stored := waiting.state.place):
            place = PlaceInPack(pack_title(stored.pack, stored.of), stored.number, stored.of)
        return self._replace(waiting=waiting, first_to=waiting.state.first_to, place=place)

    def racing(self, rival: Review) -> "PlayOptions":
        """With the same pieces and opponent."""
        return self._seated_as_in(rival.doc)._replace(seed=rival.doc.seed, rival=rival)


DEFAULT_OPTIONS = PlayOptions()
