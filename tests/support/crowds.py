"""Matches of several players, as they come from a room."""

from game.engine.cues import STOP, TAKE, Cue
from game.engine.inputs import DEFAULT_HANDLING, Action
from game.engine.match import Match
from game.engine.places import is_decided_for
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from tests.support.bots import Seat

NAMES = "Ana", "Bo", "Chidi", "Dagny", "Eun-ji", "Farid", "Gus", "Hana"


def match_for(doc, players, is_online=False):
    return Match(to_level(doc), 1, [DEFAULT_HANDLING] * players, is_online=is_online)


def drop(match, *players):
    for player in players:
        match.apply(player, Action.DROP)
        match.apply(player, Action.DROP, False)


def give_cues(match):
    """Those that each player's machine would give before a tick."""
    players = range(len(match.games))
    for player in (one for one in players if not match.games[one].end):
        if is_decided_for(match.level, match.standings, player):
            match.cue(player, Cue(STOP))
        elif match.is_battle:
            if match.games[match.targets[player]].end:
                match.aim(player, match.next_target(player))
            for rival in players:
                if match.can_take(player, rival):
                    match.cue(player, Cue(TAKE, (rival,)))


def online_replay(doc, skills, ticks, own=0):
    """Played by bots, until it is over or for so many ticks."""
    match = match_for(doc, len(skills), is_online=True)
    seats = [Seat(match, skill, player) for player, skill in enumerate(skills)]
    while not match.over and match.ticks < ticks:
        give_cues(match)
        for seat in seats:
            seat.tick()
        match.tick()
    return ReplayDoc.of(match, doc, NAMES[: len(skills)], own)
