"""The words and figures of a result, and of the rounds of a match."""

from typing import NamedTuple

from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_PIECES, BY_TIME, rank
from game.engine.timing.game import Game
from game.render import theme
from game.replays.statistics import Moment
from game.session.players import YOU
from game.session.saving import GameResult
from game.session.series import Series
from game.session.session import Session
from game.text import numbers
from game.text.endings import ending_text
from game.text.goals import goal_text
from game.text.results import difference, headline_figure, highest_number, result_text
from game.text.rules import clear_noun
from game.ui.screens.play.rival_panel import rival_name
from game.ui.views.figures import Figure
from game.ui.views.live_figures import skill_figures
from game.ui.views.medal_views import medal_name

_MOST_FACTS = 6
_SUMMED = "ticks", "pieces", "rows", "score", "longest_chain"
"""Over the rounds of a match."""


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


def tally_text(series: Series) -> str:
    return " – ".join(map(str, series.wins))


def round_headline(session: Session, series: Series) -> str:
    if series.winner is None:
        return "A draw"
    name = session.players[series.winner].name
    what = " the match" if series.is_decided else " the round"
    return f"{name} {'win' if name == YOU else 'wins'}{what * (series.first_to > 1)}"


def well_title(session: Session, player: int) -> str:
    series, name = session.series, session.players[player].name
    if not series or not (any(series.wins) or series.first_to > 1):
        return name
    out_of = f" of {series.first_to}" * (series.first_to > 1)
    return f"{name}  ·  won {series.wins[player]}{out_of}"


def _facts(session: Session, player: int) -> dict[str, str]:
    """The most telling come first."""
    live = session.live
    game, attempt, totals = live.match.games[player], live.attempt(player), live.totals(player)
    if session.series:
        whole = session.series.figures[player]
        attempt = attempt._replace(**{name: getattr(whole, name) for name in _SUMMED})
        totals = Moment(whole.ticks, whole.pieces, keys=whole.keys, attack=whole.attack)
    facts = {"Time": numbers.clock(attempt.ticks), "Pieces": numbers.number(attempt.pieces)}
    if not isinstance(game, Game):
        return {
            "Best height": numbers.height(game.best_height),
            **facts,
            "Fallen off": str(game.lost),
        }
    play, statistics = game.play, live.statistics[player]
    if isinstance(play, StagedPlay):
        facts["Stages done"] = str(play.passed + (attempt.won and not play.whole.repeats))
    skills = {label: value for label, value, _ in skill_figures(game, statistics, totals)}
    if play.rules.never_clears:
        return facts | skills
    if highest := highest_number(play.rules, play.board):
        facts = {"Highest number": highest} | facts
    if attempt.rows or session.series or not play.rules.clear_traits.never:
        facts[f"{clear_noun(play.level).capitalize()}s"] = numbers.number(attempt.rows)
    medals = session.doc.medals
    measure = medals.measure.field if medals and medals.targets else ""
    if measure == "score":
        facts["Score"] = numbers.number(attempt.score)
    if attempt.longest_chain > 1 or session.series or measure == "longest_chain":
        facts["Longest chain"] = str(attempt.longest_chain)
    if session.series:
        del facts["Time"]
    return (
        facts | skills | ({} if session.doc.is_puzzle else {"Score": numbers.number(attempt.score)})
    )


def _main_figure(session: Session) -> Figure:
    attempt, ranked_by = session.attempt, session.records.ranked_by
    if session.series:
        return " – ".join(player.name for player in session.players), tally_text(session.series)
    if ranked_by == BY_PIECES:
        return "Pieces", numbers.number(attempt.pieces)
    if attempt.height is not None and not (attempt.won and ranked_by == BY_TIME):
        return "Best height", numbers.height(attempt.height)
    return headline_figure(attempt, ranked_by, 15)


def _why_lost(session: Session) -> str:
    """Of the last round of a match, if a person at this computer lost it."""
    seats = session.options.seats
    for player in seats:
        game = session.match.games[player]
        if game.end and not game.end.won:
            reason = ending_text(game.end, game.play)[1]
            return f"{session.players[player].name}: {reason}" if len(seats) > 1 else reason
    return ""


def _ending(session: Session, ends_a_pack: bool) -> tuple[str, str]:
    end = session.game.end
    assert end
    headline, reason = ending_text(end, session.game.play)
    if session.series:
        return round_headline(session, session.series), _why_lost(session)
    if end.won and end.reason not in ("time", "pieces"):
        headline = "Solved" if session.doc.is_puzzle else headline
        reason = f"{goal_text(session.level)}: done."
    return "Pack complete!" if ends_a_pack else headline, reason


def _against_best(session: Session, result: GameResult) -> Remark:
    records, best = session.records, result.best_before
    if session.series and session.options.counts:
        wins, losses = records.wins_and_losses
        name = session.players[session.own].name.lower()
        return Remark(f"Matches so far: {name} won {wins:,} and lost {losses:,}.")
    if session.options.is_practice:
        return Remark("Practice is kept out of the records.")
    if not best:
        return Remark("Your first result here." * bool(records.table.records))
    gap = difference(result.record.attempt, best.attempt, records.ranked_by, "your best")
    if result.is_new_best:
        return Remark(f"A new best! {gap.replace('your best', 'the old one')}.", theme.ACCENT)
    return Remark(f"{gap}, {result_text(best.attempt, records.ranked_by)}.")


def summary_of(session: Session, result: GameResult) -> Summary:
    place, rival = session.options.place, session.options.rival
    attempt, ranked_by = result.record.attempt, session.records.ranked_by
    ends_a_pack = bool(place and attempt.won and place.is_finished_now())
    headline, reason = _ending(session, ends_a_pack)
    remarks = [
        Remark(place.text if place and attempt.won else reason),
        _against_best(session, result),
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
    if result.new_medal:
        remarks.append(Remark(f"{medal_name(result.new_medal)} is yours.", theme.WARNING))
    main = _main_figure(session)
    columns = [_facts(session, player) for player in range(len(session.players))]
    labels = [label for label in columns[session.own] if label != main[0]][:_MOST_FACTS]
    facts = [(label, " – ".join(one.get(label, "") for one in columns)) for label in labels]
    is_best = result.is_new_best and not session.series
    is_a_feat = is_best or beats_rival or bool(result.new_medal and not session.doc.is_puzzle)
    remarks = [one for one in remarks if one.text]
    return Summary(headline, main, remarks, facts, is_a_feat or ends_a_pack, ends_a_pack)
