"""The rounds of a duel."""

from game.replays.run import LiveRun
from game.storage.opponents import OPPONENTS, PERSON
from game.storage.unfinished import MatchFigures


class Series:
    """With one round to win, the tally simply goes on from game to game."""

    def __init__(self, opponent: str, first_to: int, rounds: tuple[MatchFigures, ...] = ()) -> None:
        """`rounds` are those before a match was left."""
        self.first_to = first_to
        self.names = (
            ("Player 1", "Player 2") if opponent == PERSON else ("You", OPPONENTS[opponent])
        )
        self._has_bot = opponent != PERSON
        self._none = (MatchFigures(),) * len(self.names)
        self.figures = rounds if len(rounds) == len(self.names) else self._none
        self.winner: int | None = None
        """Of the last round."""

    @property
    def wins(self) -> list[int]:
        return [one.wins for one in self.figures]

    @property
    def is_decided(self) -> bool:
        return self.first_to == 1 or max(self.wins) >= self.first_to

    def begin_round(self) -> None:
        if self.first_to == 1:
            self.figures = tuple(MatchFigures(wins=wins) for wins in self.wins)
        elif self.is_decided:
            self.figures = self._none

    def end_round(self, run: LiveRun, winner: int | None) -> None:
        self.winner = winner
        self.figures = tuple(
            before.with_round(run.attempt(player), run.totals(player), player == winner)
            for player, before in enumerate(self.figures)
        )

    @property
    def tally(self) -> str:
        return "{} – {}".format(*self.wins)

    @property
    def headline(self) -> str:
        if self.winner is None:
            return "A draw"
        verb = "win" if self._has_bot and not self.winner else "wins"
        what = " the match" if self.is_decided else " the round"
        return f"{self.names[self.winner]} {verb}{what * (self.first_to > 1)}"

    @property
    def titles(self) -> list[str]:
        """Over the wells."""
        aim = f" of {self.first_to}" * (self.first_to > 1)
        return [
            f"{name}  ·  {'won ' + str(wins) + aim}" if any(self.wins) or aim else name
            for name, wins in zip(self.names, self.wins, strict=True)
        ]
