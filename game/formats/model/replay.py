"""The replay document."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from game.engine.cues import MOST_PLAYERS, RESUME, WAIT, Cue, TimedCue
from game.engine.playback import LoggedMatch, Recording, as_replayed
from game.engine.ranking import Attempt
from game.formats.codecs.cue_text import read_cues, write_cues
from game.formats.codecs.input_text import length_of, log_of, write_inputs
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, Flag, Header, Name, Whole, keyword
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Countdown, Cues, HandlingDoc, Inputs, RulesVersion, Seed

Ending = Literal["won", "lost", "stopped"]


class PlayerDoc(Model):
    ALWAYS_WRITTEN = ("handling",)

    name: Name = ""
    handling: HandlingDoc = Field(default_factory=HandlingDoc)
    inputs: Inputs = ""
    cues: Cues = ""
    key: Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")] = ""
    signature: Annotated[str, Field(pattern=r"^([0-9a-f]{128})?$")] = ""

    @classmethod
    def of(cls, match: LoggedMatch, player: int, name: str = "") -> "PlayerDoc":
        cues, length = match.cues[player], match.length_of_log(player)
        if match.is_online and not match.clocks[player].is_done:
            cues = [*cues, (length, Cue(WAIT))]  # The others' logs may be longer.
        return cls.model_construct(
            name=name,
            handling=HandlingDoc.of(match.games[player].handling),
            inputs=write_inputs(match.logs[player], length),
            cues=write_cues(cues),
        )


class ResultDoc(Model):
    """That of the replay's own player."""

    pieces: Whole
    rows: Whole
    score: Whole
    end: Annotated[Ending, keyword(Ending)]

    @classmethod
    def of(cls, match: LoggedMatch, player: int = 0) -> "ResultDoc":
        game = match.games[player]
        end: Ending = "stopped" if not game.end else "won" if game.end.won else "lost"
        return cls(
            pieces=game.play.tally.pieces,
            rows=game.play.tally.rows,
            score=game.play.tally.score,
            end=end,
        )


class ReplayDoc(Header):
    ALWAYS_WRITTEN = "format", "version", "rules_version", "countdown"

    format: Literal["blockfall-replay"] = "blockfall-replay"
    challenge: Flag = False
    online: Flag = False
    rules_version: RulesVersion = 1
    result: ResultDoc
    seed: Seed
    countdown: Countdown = 0
    players: Annotated[tuple[PlayerDoc, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    own: Annotated[int, Field(ge=0, lt=MOST_PLAYERS), NUMBER] = 0
    level: LevelDoc

    @classmethod
    def of(
        cls, match: LoggedMatch, level: LevelDoc, names: Sequence[str] = (), own: int = 0
    ) -> "ReplayDoc":
        names = names or [""] * len(match.games)
        players = [PlayerDoc.of(match, player, name) for player, name in enumerate(names)]
        return cls.model_construct(
            name=level.name,
            online=match.is_online,
            rules_version=match.rules_version,
            result=ResultDoc.of(as_replayed(match), own),
            own=own,
            seed=match.seed,
            countdown=match.countdown,
            players=tuple(players),
            level=level,
        )

    @property
    def is_reported(self) -> bool:
        """A race of towers is played from what each computer said, and not from its keys."""
        return self.online and not self.level.mode_traits.has_grid

    @property
    def claim(self) -> Attempt:
        """What it says of itself. Only playing it again shows whether that is so."""
        result = self.result
        own = self.players[self.own]
        length = length_of(own.inputs)
        ticks = max(0, length - _waited(read_cues(own.cues), length) - self.countdown)
        score, rows, pieces = (max(0, n) for n in (result.score, result.rows, result.pieces))
        return Attempt(result.end == "won", ticks, score, rows, pieces)

    def recording(self) -> Recording:
        handlings = [player.handling.value for player in self.players]
        logs = [log_of(player.inputs) for player in self.players]
        ticks = max(length_of(player.inputs) for player in self.players)
        cues = [[*read_cues(player.cues)] for player in self.players]
        played = handlings, logs, ticks, self.rules_version, cues
        return Recording(self.seed, self.countdown, *played, self.online, self.own)


def _waited(cues: Iterable[TimedCue], length: int) -> int:
    """The ticks of a log for which its game stood still."""
    total, since = 0, None
    for tick, cue in (*cues, (length, Cue(RESUME))):
        if cue.word in (WAIT, RESUME):
            total += 0 if since is None else tick - since
            since = tick if cue.word == WAIT else None
    return total
