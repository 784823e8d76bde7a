"""The replay document."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from game.engine.playback import LoggedMatch, Recording, as_replayed
from game.engine.ranking import Attempt
from game.formats.codecs.input_text import length_of, log_of, write_inputs
from game.formats.model.base import Model
from game.formats.model.fields import Flag, Header, Name, Whole, keyword
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Countdown, HandlingDoc, Inputs, RulesVersion, Seed

Ending = Literal["won", "lost", "stopped"]


class PlayerDoc(Model):
    ALWAYS_WRITTEN = ("handling",)

    name: Name = ""
    handling: HandlingDoc = Field(default_factory=HandlingDoc)
    inputs: Inputs = ""


class ResultDoc(Model):
    """The first player's."""

    pieces: Whole
    rows: Whole
    score: Whole
    end: Annotated[Ending, keyword(Ending)]

    @classmethod
    def of(cls, match: LoggedMatch) -> "ResultDoc":
        game = match.games[0]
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
    rules_version: RulesVersion = 1
    result: ResultDoc
    seed: Seed
    countdown: Countdown = 0
    players: Annotated[tuple[PlayerDoc, ...], Field(min_length=1, max_length=2)]
    level: LevelDoc

    @classmethod
    def of(
        cls, match: LoggedMatch, level: LevelDoc, names: Sequence[str] = ("", "")
    ) -> "ReplayDoc":
        players = [
            PlayerDoc.model_construct(
                name=name,
                handling=HandlingDoc.of(game.handling),
                inputs=write_inputs(log, match.ticks),
            )
            for game, log, name in zip(match.games, match.logs, names, strict=False)
        ]
        return cls.model_construct(
            name=level.name,
            rules_version=match.rules_version,
            result=ResultDoc.of(as_replayed(match)),
            seed=match.seed,
            countdown=match.countdown,
            players=tuple(players),
            level=level,
        )

    @property
    def claim(self) -> Attempt:
        """What it says of itself. Only playing it again shows whether that is so."""
        result = self.result
        ticks = max(0, length_of(self.players[0].inputs) - self.countdown)
        score, rows, pieces = (max(0, n) for n in (result.score, result.rows, result.pieces))
        return Attempt(result.end == "won", ticks, score, rows, pieces)

    def recording(self) -> Recording:
        handlings = [player.handling.value for player in self.players]
        logs = [log_of(player.inputs) for player in self.players]
        ticks = max(length_of(player.inputs) for player in self.players)
        return Recording(self.seed, self.countdown, handlings, logs, ticks, self.rules_version)
