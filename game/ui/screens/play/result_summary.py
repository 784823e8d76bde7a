"""The words and figures of a result, and of the rounds of a match."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.play.stages import StagedPlay
from game.engine.ranking import BY_PIECES, BY_TIME, rank
from game.engine.timing.game import Game
from game.render import theme
from game.replays.statistics import Moment
from game.session.fate import Award, Fate, award_of, fate_of
from game.session.medals import BRONZE
from game.session.purpose import details_skill, is_one_off
from game.session.saving import GameResult
from game.session.series import Series
from game.session.session import Session
from game.text import numbers
from game.text.endings import ending_text
from game.text.players import YOU
from game.text.results import difference, headline_figure, highest_number, place_text, result_text
from game.text.rules import clear_noun
from game.ui.screens.play.rival_panel import rival_name
from game.ui.views.figures import Figure
from game.ui.views.live_figures import skill_figures
from game.ui.views.medal_views import medal_name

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
    return " – ".join(map(str, series.tally))


def round_headline(session: Session, series: Series) -> str:
    if series.winner is None:
        return "A draw"
    is_last_round = series.is_decided and series.first_to > 1
    if series.lone is not None and series.winner != series.lone and not is_last_round:
        return f"You came {place_text(series.places[series.lone], len(series.places))}"
    what = (" the match" if series.is_decided else " the round") * (series.first_to > 1)
    if (name := session.players[series.winner].name) == YOU:
        return f"You win{what}!"
    has_lost = len(session.options.seats) == 1 and series.winner != session.own
    return f"You lose{what}" if has_lost else f"{name} wins{what}!"


def well_title(session: Session, player: int) -> str:
    series, name = session.series, session.players[player].name
    if series and series.lone not in (None, player):
        return name
    if series and not series.is_decided:
        needed = series.first_to - series.wins[player]
        return f"{name}  ·  {numbers.counted(needed, 'win')} to go"
    if series and series.wins[player]:
        return f"{name}  ·  {numbers.counted(series.wins[player], 'win')}"
    return name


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
    skills = {}
    if details_skill(session.level, session.library.settings.value):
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


def compared_players(session: Session) -> Sequence[int]:
    """More than two would not fit in a line."""
    count = len(session.players)
    return range(count) if count <= 2 else [session.own]


def facts_of(session: Session) -> list[Figure]:
    """In a duel, each has both players' values."""
    own = _facts(session, session.own)
    columns = [_facts(session, player) for player in compared_players(session)]
    labels = [*own][:_MOST_FACTS]
    return [(label, " – ".join(one.get(label, "") for one in columns)) for label in labels]


def _figure(session: Session, award: Award) -> Figure | None:
    """The one that the level is played for, if this game has it."""
    attempt, ranked_by, medals = session.attempt, session.records.ranked_by, session.doc.medals
    if series := session.series:
        return ("Rounds", tally_text(series)) if series.first_to > 1 else None
    if medals.targets and (value := medals.measure.of(attempt)) is not None:
        titles = {
            "pieces": "Pieces",
            "rows": f"{clear_noun(session.level).capitalize()}s",
            "longest_chain": "Longest chain",
            "score": "Score",
        }
        if award.case.asked and attempt.height is None:
            title = titles.get(medals.measure.field)
            return (title, numbers.number(value, 15)) if title else ("Time", numbers.clock(value))
    if ranked_by == BY_PIECES or is_one_off(session.level):
        return None
    if attempt.height is not None and not (attempt.won and ranked_by == BY_TIME):
        return "Height", numbers.height(attempt.height)
    is_unfinished = ranked_by == BY_TIME and not attempt.won
    return None if is_unfinished else headline_figure(attempt, ranked_by, 15)


def _cause(session: Session) -> str:
    """Why the game ended, for the person at this computer who did not win it."""
    seats = session.options.seats
    for player in seats:
        game = session.match.games[player]
        if game.end and not game.end.won:
            reason = ending_text(game.end, game.play)[1]
            return f"{session.players[player].name}: {reason}" if len(seats) > 1 else reason
    return ""


def _headline(session: Session, result: GameResult, fate: Fate) -> str:
    if session.series:
        return round_headline(session, session.series)
    if (rival := session.options.rival) and rival.doc.challenge:
        name = rival.doc.author or "your friend"
        if fate is Fate.LOST:
            return f"{rival_name(rival)} keeps the lead"
        return f"You beat {name}!" if fate is Fate.WON else f"A draw with {name}"
    if fate is Fate.WON:
        return "Solved!" if session.doc.is_puzzle else "You win!"
    if fate is Fate.LOST:
        return "Not solved" if session.doc.is_puzzle else "You lose"
    return "A new best!" if result.is_new_best else "Finished"


def _medal_title(award: Award) -> str:
    name = medal_name(award.medal)
    if award.is_new:
        return f"{name} is yours"
    return f"{name} this time" if award.medal < award.case.earned else name


def next_medal_text(session: Session, award: Award) -> str:
    medal, doc = award.next_medal, session.doc
    asked = award.case.asked[medal]
    is_about_help = doc.is_puzzle and not doc.medals.targets and medal > BRONZE
    how = "solve it with " * is_about_help + asked[0].lower() + asked[1:]
    return f"For {medal_name(medal).lower()}: {how}"


def _why_this_medal(session: Session, award: Award) -> str:
    if award.in_earnest:
        return f"A player would get {medal_name(award.in_earnest).lower()} for this."
    used, said = session.solved_with, []
    if used and any(used) and award.medal and not session.doc.medals.targets:
        aid = numbers.counted(used.hints, "hint") if used.hints else "undo"
        said.append(f"It is {medal_name(award.medal).lower()} because you used {aid}.")
    if 0 < award.medal < award.case.earned:
        said.append(f"You keep your {medal_name(award.case.earned).lower()}.")
    return " ".join(said)


def _comparison(session: Session, result: GameResult, fate: Fate) -> Remark:
    """With the challenge, or with the games before."""
    records, best, attempt = session.records, result.best_before, result.record.attempt
    rival, by = session.options.rival, session.records.ranked_by
    if session.options.is_practice:
        return Remark("Practice is kept out of the records.")
    if session.series:
        wins, losses = records.wins_and_losses
        if wins + losses < 2 or not session.options.counts or session.options.place:
            return Remark("")
        own = session.players[session.own].name
        other = next((one.name for one in session.players if one.name != own), "")
        other = other if session.series.lone is None else "the bots"
        return Remark(f"All your matches: {own} {wins:,}, {other} {losses:,}.")
    if rival and rival.doc.challenge:
        is_ahead = rank(by, attempt) < rank(by, rival.attempt)
        gap = difference(attempt, rival.attempt, by, "the challenge")
        return Remark(f"{gap}.", theme.ACCENT if is_ahead else theme.WARNING)
    if not best or is_one_off(session.level) or fate is Fate.LOST:
        return Remark("")
    if result.is_new_best:
        gap = difference(attempt, best.attempt, by, "your old best")
        return Remark("A new best! " * (fate is Fate.WON) + f"{gap}.", theme.GOLD)
    gap = difference(attempt, best.attempt, by, "your best")
    return Remark(f"{gap}, {result_text(best.attempt, by)}.")


def summary_of(session: Session, result: GameResult) -> Summary:
    place, series, rival = session.options.place, session.series, session.options.rival
    fate, award = fate_of(session, result), award_of(session, result)
    is_lost, is_won = fate is Fate.LOST, fate is Fate.WON
    ends_a_pack = bool(place and result.record.won and place.is_finished_now())
    if is_lost and not award.is_new:
        award = award._replace(medal=0)
    remarks = [Remark(_why_this_medal(session, award), theme.TEXT)]
    bots = [one.name for one in session.players if not one.seat]
    who = f"{len(bots)} bots" if bots[1:] else "".join(bots)
    beaten = who * bool(is_won and series and len(session.options.seats) == 1)
    remarks.append(Remark(f"You beat the {beaten}." * bool(beaten and place), theme.TEXT))
    if award.medal:
        title = _medal_title(award)
    elif beaten:
        title = "Level complete" if place else f"You beat the {beaten}"
        title = f"You beat {beaten}" if bots[1:] else title
    else:
        title = "Level complete" * (is_won and result.record.won and not series)
    remarks.append(Remark(_cause(session), theme.TEXT if is_lost else theme.MUTED))
    remarks.append(_comparison(session, result, fate))
    remarks.append(Remark(place.news() if place else "", theme.GOLD))
    if place and ends_a_pack:
        remarks.append(Remark(f"That completes {place.pack or 'the pack'}!", theme.GOLD))
    is_best = result.is_new_best and not (series or is_one_off(session.level))
    beats_rival = is_won and rival and rival.doc.challenge
    is_a_feat = is_best or beats_rival or (award.is_new and not session.doc.is_puzzle)
    return Summary(
        fate,
        _headline(session, result, fate),
        " · ".join(filter(None, (session.doc.name, place and place.text))),
        award,
        title,
        _figure(session, award),
        [one for one in remarks if one.text],
        bool((is_a_feat and not is_lost) or ends_a_pack),
        ends_a_pack,
    )
