"""The rounds of a duel."""

from game.library.opponents import OPPONENTS, PERSON


class Series:
    """With one round to win, the tally simply goes on from game to game."""

    def __init__(self, opponent: str, first_to: int) -> None:
        self.first_to = first_to
        self.names = (
            ("Player 1", "Player 2") if opponent == PERSON else ("You", OPPONENTS[opponent])
        )
        self._has_bot = opponent != PERSON
        self.wins = [0, 0]
        self.winner: int | None = None
        """Of the last round."""

    @property
    def is_decided(self) -> bool:
        return self.first_to == 1 or self.first_to in self.wins

    def begin_round(self) -> None:
        if self.first_to > 1 and self.is_decided:
            self.wins = [0, 0]

    def end_round(self, winner: int | None) -> None:
        self.winner = winner
        if winner is not None:
            self.wins[winner] += 1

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
