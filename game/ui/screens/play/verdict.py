"""What there is to say of a game that has ended."""

from typing import NamedTuple, Protocol

from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_PIECES, BY_TIME, rank
from game.engine.timing.game import Game
from game.formats.model.replay import ReplayDoc
from game.render import theme
from game.replays.review import Review
from game.replays.statistics import Moment
from game.storage.bookkeeper import Placing
from game.text import phrases
from game.text.results import difference, headline_figure, result_text
from game.ui.screens.play.overlay import StoppedGame
from game.ui.screens.play.rival import rival_name
from game.ui.screens.play.series import Series
from game.ui.views.figures import Figure
from game.ui.views.live_figures import skill_figures
from game.ui.views.medal_views import medal_name

_MOST_FACTS = 6
_SUMMED = "ticks", "pieces", "rows", "score", "longest_chain"
"""Over the rounds of a match."""


class EndedGame(StoppedGame, Protocol):
    placing: Placing | None
    replay: ReplayDoc | None
    series: Series | None
    to_beat: Review | None
    can_undo: bool
    ticks_since_end: int

    def animate(self, seconds: float) -> None: ...

    def undo(self) -> None: ...


class Remark(NamedTuple):
    text: str
    color: str = theme.MUTED


class Summary(NamedTuple):
    headline: str
    main: Figure
    remarks: list[Remark]
    facts: list[Figure]
    is_a_feat: bool
    ends_a_pack: bool


def _facts(screen: EndedGame, player: int) -> dict[str, str]:
    """The most telling come first."""
    run = screen.run
    game, attempt, totals = run.match.games[player], run.attempt(player), run.totals(player)
    if screen.series:
        whole = screen.series.figures[player]
        attempt = attempt._replace(**{name: getattr(whole, name) for name in _SUMMED})
        totals = Moment(whole.ticks, whole.pieces, keys=whole.keys, attack=whole.attack)
    facts = {"Time": phrases.clock(attempt.ticks), "Pieces": phrases.number(attempt.pieces)}
    if not isinstance(game, Game):
        return {
            "Best height": phrases.height(game.best_height),
            **facts,
            "Fallen off": str(game.lost),
        }
    play, statistics = game.play, run.statistics[player]
    if isinstance(play, StagedPlay):
        facts["Stages done"] = str(play.passed + (attempt.won and not play.whole.repeats))
    skills = {label: value for label, value, _ in skill_figures(game, statistics, totals)}
    if play.rules.clear_traits.never:
        return facts | skills
    facts[f"{phrases.clear_noun(play.level).capitalize()}s"] = phrases.number(attempt.rows)
    if attempt.longest_chain > 1 or screen.series:
        facts["Longest chain"] = str(attempt.longest_chain)
    if screen.series:
        del facts["Time"]
    return (
        facts | skills | ({} if screen.doc.is_puzzle else {"Score": phrases.number(attempt.score)})
    )


def _main_figure(screen: EndedGame) -> Figure:
    attempt, ranked_by = screen.run.attempt(), screen.keeper.books.ranked_by
    if screen.series:
        return " – ".join(screen.series.names), screen.series.tally
    if ranked_by == BY_PIECES:
        return "Pieces", phrases.number(attempt.pieces)
    if attempt.height is not None and not (attempt.won and ranked_by == BY_TIME):
        return "Best height", phrases.height(attempt.height)
    return headline_figure(attempt, ranked_by, 15)


def _ending(screen: EndedGame, ends_a_pack: bool) -> tuple[str, str]:
    end = screen.run.match.games[0].end
    assert end
    headline, reason = phrases.ending(end)
    if screen.series:
        return screen.series.headline, ""
    if end.won and end.reason not in ("time", "pieces"):
        headline = "Solved" if screen.doc.is_puzzle else headline
        reason = f"{phrases.goal(screen.level)}: done."
    return "Pack complete!" if ends_a_pack else headline, reason


def _against_best(screen: EndedGame, placing: Placing) -> Remark:
    books, best = screen.keeper.books, placing.best_before
    if screen.series and screen.options.counts:
        wins, losses = books.wins_and_losses
        return Remark(
            f"Matches so far: {screen.series.names[0].lower()} won {wins:,} and lost {losses:,}."
        )
    if screen.options.is_practice:
        return Remark("Practice is kept out of the records.")
    if not best:
        return Remark("Your first result here." * bool(books.table.records))
    gap = difference(placing.record.attempt, best.attempt, books.ranked_by, "your best")
    if placing.is_new_best:
        return Remark(f"A new best! {gap.replace('your best', 'the old one')}.", theme.ACCENT)
    return Remark(f"{gap}, {result_text(best.attempt, books.ranked_by)}.")


def summary_of(screen: EndedGame) -> Summary:
    placing, place, rival = screen.placing, screen.options.place, screen.options.rival
    assert placing
    attempt, ranked_by = placing.record.attempt, screen.keeper.books.ranked_by
    ends_a_pack = bool(place and attempt.won and place.is_finished_now())
    headline, reason = _ending(screen, ends_a_pack)
    remarks = [
        Remark(place.text if place and attempt.won else reason),
        _against_best(screen, placing),
    ]
    beats_rival = False
    if rival and rival.doc.challenge:
        own, theirs = rank(ranked_by, attempt), rank(ranked_by, rival.attempt)
        name, beats_rival = rival.doc.author or "your friend", own < theirs
        if own > theirs:
            headline = f"{rival_name(rival)} keeps the lead"
        else:
            headline = f"You beat {name}" if beats_rival else f"A draw with {name}"
        gap = difference(attempt, rival.attempt, ranked_by, "the challenge")
        remarks[0] = Remark(f"{gap}.", theme.ACCENT if beats_rival else theme.WARNING)
    if placing.new_medal:
        remarks.append(Remark(f"{medal_name(placing.new_medal)} is yours.", theme.WARNING))
    main = _main_figure(screen)
    columns = [_facts(screen, player) for player in range(len(screen.run.match.games))]
    labels = [label for label in columns[0] if label != main[0]][:_MOST_FACTS]
    facts = [(label, " – ".join(one.get(label, "") for one in columns)) for label in labels]
    is_best = placing.is_new_best and not screen.series
    is_a_feat = is_best or beats_rival or bool(placing.new_medal and not screen.doc.is_puzzle)
    remarks = [one for one in remarks if one.text]
    return Summary(headline, main, remarks, facts, is_a_feat or ends_a_pack, ends_a_pack)
