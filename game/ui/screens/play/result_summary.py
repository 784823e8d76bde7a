"""The words and figures of a result, and of the rounds of a match."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_PIECES, BY_TIME, rank
from game.engine.timing.game import Game
from game.language import joined, sentences, tr, trc, trn, whole, with_details, with_label
from game.render import theme
from game.replays.statistics import Moment
from game.session.fate import Award, Fate, award_of, fate_of
from game.session.purpose import details_skill, is_one_off
from game.session.saving import GameResult
from game.session.series import Series
from game.session.session import Session
from game.text import numbers
from game.text.endings import ending_text
from game.text.players import YOU
from game.text.results import (
    BEST,
    CHALLENGE,
    OLD_BEST,
    difference,
    headline_figure,
    highest_number,
    place_text,
    result_text,
)
from game.text.rules import clears_in
from game.ui.screens.play.medal_remarks import medal_title, why_this_medal
from game.ui.screens.play.rival_panel import rival_name
from game.ui.views.figures import Figure
from game.ui.views.live_figures import skill_figures

_MOST_FACTS = 9
_SUMMED = "ticks", "pieces", "rows", "score", "longest_chain"
"""Over the rounds of a match."""


class Remark(NamedTuple):
    text: str
    color: str = theme.MUTED


class Summary(NamedTuple):
    fate: Fate
    headline: str
    level: str
    """Its name, and its place in a pack."""
    award: Award
    title: str
    """Under the medal, or what stands in its place."""
    figure: Figure | None
    remarks: list[Remark]
    is_a_feat: bool
    ends_a_pack: bool


def tally_text(series: Series) -> str:
    return joined(" – ", map(whole, series.tally))


def round_headline(session: Session, series: Series) -> str:
    if series.winner is None:
        return tr("A draw")
    is_last_round = series.is_decided and series.first_to > 1
    if series.lone is not None and series.winner != series.lone and not is_last_round:
        place = place_text(series.places[series.lone], len(series.places))
        # Translators: {place} is such as "2nd of 4".
        return tr("You came {place}", place=place)
    name = session.players[series.winner].name
    if series.first_to == 1:
        own, lost, other = tr("You win!"), tr("You lose"), tr("{name} wins!", name=name)
    elif series.is_decided:
        own, lost = tr("You win the match!"), tr("You lose the match")
        other = tr("{name} wins the match!", name=name)
    else:
        own, lost = tr("You win the round!"), tr("You lose the round")
        other = tr("{name} wins the round!", name=name)
    if name == YOU:
        return own
    return lost if len(session.options.seats) == 1 and series.winner != session.own else other


def well_title(session: Session, player: int) -> str:
    series, name = session.series, session.players[player].name
    if series and series.lone not in (None, player):
        return name
    if series and not series.is_decided:
        needed = series.first_to - series.wins[player]
        return joined("  ·  ", (name, trn("{count} win to go", "{count} wins to go", needed)))
    if series and series.wins[player]:
        return joined("  ·  ", (name, trn("{count} win", "{count} wins", series.wins[player])))
    return name


def _facts(session: Session, player: int) -> dict[str, str]:
    """The most telling come first."""
    live = session.live
    game, attempt, totals = live.match.games[player], live.attempt(player), live.totals(player)
    if session.series:
        sums = session.series.figures[player]
        attempt = attempt._replace(**{name: getattr(sums, name) for name in _SUMMED})
        totals = Moment(sums.ticks, sums.pieces, keys=sums.keys, attack=sums.attack)
    facts = {tr("Time"): numbers.clock(attempt.ticks), tr("Pieces"): numbers.number(attempt.pieces)}
    if not isinstance(game, Game):
        return {
            tr("Best height"): numbers.height(game.best_height),
            **facts,
            tr("Fallen off"): str(game.lost),
        }
    play, statistics = game.play, live.statistics[player]
    if isinstance(play, StagedPlay):
        facts[tr("Stages done")] = str(play.passed + (attempt.won and not play.whole.repeats))
    skills = {}
    if details_skill(session.level, session.library.settings.value):
        skills = {label: value for label, value, _ in skill_figures(game, statistics, totals)}
    if play.rules.never_clears:
        return facts | skills
    if highest := highest_number(play.rules, play.board):
        facts = {tr("Highest number"): highest} | facts
    if attempt.rows or session.series or not play.rules.clear_traits.never:
        facts[clears_in(play.level).title] = numbers.number(attempt.rows)
    medals = session.doc.medals
    measure = medals.measure.field if medals and medals.targets else ""
    if measure == "score":
        facts[tr("Score")] = numbers.number(attempt.score)
    if attempt.longest_chain > 1 or session.series or measure == "longest_chain":
        facts[tr("Longest chain")] = str(attempt.longest_chain)
    if session.series:
        del facts["Time"]
    return (
        facts
        | skills
        | ({} if session.doc.is_puzzle else {tr("Score"): numbers.number(attempt.score)})
    )


def compared_players(session: Session) -> Sequence[int]:
    """More than two would not fit in a line."""
    count = len(session.players)
    return range(count) if count <= 2 else [session.own]


def facts_of(session: Session) -> list[Figure]:
    """In a duel, each has both players' values."""
    own = _facts(session, session.own)
    columns = [_facts(session, player) for player in compared_players(session)]
    labels = [*own][:_MOST_FACTS]
    return [(label, joined(" – ", (one.get(label, "") for one in columns))) for label in labels]


def _figure(session: Session, award: Award) -> Figure | None:
    """The one that the level is played for, if this game has it."""
    attempt, ranked_by, medals = session.attempt, session.records.ranked_by, session.doc.medals
    if series := session.series:
        return (tr("Rounds"), tally_text(series)) if series.first_to > 1 else None
    if medals.targets and (value := medals.measure.of(attempt)) is not None:
        titles = {
            "pieces": tr("Pieces"),
            "rows": clears_in(session.level).title,
            "longest_chain": tr("Longest chain"),
            "score": tr("Score"),
        }
        if award.case.asked and attempt.height is None:
            title = titles.get(medals.measure.field)
            return (
                (title, numbers.number(value, 15)) if title else (tr("Time"), numbers.clock(value))
            )
    if ranked_by == BY_PIECES or is_one_off(session.level):
        return None
    if attempt.height is not None and not (attempt.won and ranked_by == BY_TIME):
        return tr("Height"), numbers.height(attempt.height)
    is_unfinished = ranked_by == BY_TIME and not attempt.won
    return None if is_unfinished else headline_figure(attempt, ranked_by, 15)


def _cause(session: Session) -> str:
    """Why the game ended, for the person at this computer who did not win it."""
    seats = session.options.seats
    for player in seats:
        game = session.match.games[player]
        if game.end and not game.end.won:
            reason = ending_text(game.end, game.play)[1]
            named = with_label(session.players[player].name, reason)
            return named if len(seats) > 1 else reason
    return ""


def _headline(session: Session, result: GameResult, fate: Fate) -> str:
    if session.series:
        return round_headline(session, session.series)
    if (rival := session.options.rival) and rival.doc.challenge:
        if fate is Fate.LOST:
            return tr("{name} keeps the lead", name=rival_name(rival))
        if not (name := rival.doc.author):
            return (
                tr("You beat your friend!") if fate is Fate.WON else tr("A draw with your friend")
            )
        beaten, drawn = tr("You beat {name}!", name=name), tr("A draw with {name}", name=name)
        return beaten if fate is Fate.WON else drawn
    if fate is Fate.WON:
        return tr("Solved!") if session.doc.is_puzzle else trc("a level played alone", "You win!")
    if fate is Fate.LOST:
        return (
            tr("Not solved") if session.doc.is_puzzle else trc("a level played alone", "You lose")
        )
    return tr("A new best!") if result.is_new_best else trc("a game", "Finished")


def _comparison(session: Session, result: GameResult, fate: Fate) -> Remark:
    """With the challenge, or with the games before."""
    records, best, attempt = session.records, result.best_before, result.record.attempt
    rival, by = session.options.rival, session.records.ranked_by
    if session.options.is_practice:
        return Remark(tr("Practice is kept out of the records."))
    if session.series:
        wins, losses = records.wins_and_losses
        if wins + losses < 2 or not session.options.counts or session.options.place:
            return Remark("")
        own = session.players[session.own].name
        other = next((one.name for one in session.players if one.name != own), "")
        if session.series.lone is not None:
            return Remark(
                tr("All your matches: You {wins}, the bots {losses}.", wins=wins, losses=losses)
            )
        return Remark(
            tr(
                "All your matches: {own} {wins}, {other} {losses}.",
                own=own,
                wins=wins,
                other=other,
                losses=losses,
            )
        )
    if rival and rival.doc.challenge:
        is_ahead = rank(by, attempt) < rank(by, rival.attempt)
        gap = difference(attempt, rival.attempt, by, CHALLENGE)
        return Remark(gap, theme.ACCENT if is_ahead else theme.WARNING)
    if not best or is_one_off(session.level) or fate is Fate.LOST:
        return Remark("")
    if result.is_new_best:
        gap = difference(attempt, best.attempt, by, OLD_BEST)
        return Remark(sentences(tr("A new best!") if fate is Fate.WON else "", gap), theme.GOLD)
    gap = difference(attempt, best.attempt, by, BEST)
    return Remark(with_details(gap, result_text(best.attempt, by)))


def _beaten(bots: Sequence[str]) -> str:
    if bots[1:]:
        return trn("You beat {count} bot", "You beat {count} bots", len(bots))
    return tr("You beat the {bot}", bot=bots[0])


def summary_of(session: Session, result: GameResult) -> Summary:
    place, series, rival = session.options.place, session.series, session.options.rival
    fate, award = fate_of(session, result), award_of(session, result)
    is_lost, is_won = fate is Fate.LOST, fate is Fate.WON
    ends_a_pack = bool(place and result.record.won and place.is_finished_now())
    if is_lost and not award.is_new:
        award = award._replace(medal=0)
    remarks = [Remark(why_this_medal(session, award), theme.TEXT)]
    has_beaten = is_won and series and len(session.options.seats) == 1
    bots = [one.name for one in session.players if has_beaten and not one.seat]
    beaten = _beaten(bots) if bots else ""
    remarks.append(Remark(beaten if place else "", theme.TEXT))
    if award.medal:
        title = medal_title(award)
    elif beaten:
        title = tr("Level complete") if place else beaten
    else:
        title = tr("Level complete") if is_won and result.record.won and not series else ""
    remarks.append(Remark(_cause(session), theme.TEXT if is_lost else theme.MUTED))
    remarks.append(_comparison(session, result, fate))
    remarks.append(Remark(place.news() if place else "", theme.GOLD))
    if place and ends_a_pack:
        done = tr("That completes {name}!", name=place.pack)
        remarks.append(Remark(done if place.pack else tr("That completes the pack!"), theme.GOLD))
    is_best = result.is_new_best and not (series or is_one_off(session.level))
    beats_rival = is_won and rival and rival.doc.challenge
    is_a_feat = is_best or beats_rival or (award.is_new and not session.doc.is_puzzle)
    return Summary(
        fate,
        _headline(session, result, fate),
        joined(" · ", filter(None, (session.doc.name, place and place.text))),
        award,
        title,
        _figure(session, award),
        [one for one in remarks if one.text],
        bool((is_a_feat and not is_lost) or ends_a_pack),
        ends_a_pack,
    )
