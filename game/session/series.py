"""The rounds of a match between several players."""

from game.session.live_match import LiveMatch
from game.storage.unfinished import MatchFigures


class Series:
    """With one round to win, the tally simply goes on from game to game."""

    def __init__(
        self,
        players: int,
        first_to: int,
        rounds: tuple[MatchFigures, ...] = (),
        lone: int | None = None,
    ) -> None:
        """`rounds` has each player's figures from before the match was left. `lone` is one who
        plays against several bots. A round that they lose counts for all of those, so that they
        need not wait for the bots to fight it out."""
        self.first_to, self.lone = first_to, lone
        self.figures = rounds if len(rounds) == players else (MatchFigures(),) * players
        self.winner: int | None = None
        """Of the last round. A draw has none. Of bots that still fight, it is the one ahead."""
        self.places: list[int] = []
        """In the last round, as it stood when it was counted."""

    @property
    def tally(self) -> list[int]:
        """The wins of each side."""
        wins, lone = self.wins, self.lone
        return wins if lone is None else [wins[lone], max(wins[:lone] + wins[lone + 1 :])]

    @property
    def wins(self) -> list[int]:
        return [one.wins for one in self.figures]

    @property
    def is_decided(self) -> bool:
        return self.first_to == 1 or max(self.wins) >= self.first_to

    def begin_round(self) -> None:
        if self.is_decided:
            keeps_tally = self.first_to == 1
            self.figures = tuple(MatchFigures(wins=wins * keeps_tally) for wins in self.wins)

    def end_round(self, live: LiveMatch) -> None:
        self.winner, self.places = live.winner, live.match.places
        winners = {self.winner}
        if self.lone is not None and self.places[self.lone] > 1:
            self.winner, winners = self.places.index(1), {*range(len(self.places))} - {self.lone}
        self.figures = tuple(
            before.with_round(live.attempt(player), live.totals(player), player in winners)
            for player, before in enumerate(self.figures)
        )

    def is_won_by(self, player: int) -> bool | None:
        """None unless the last round gave the match a winner."""
        return player == self.winner if self.is_decided and self.winner is not None else None
