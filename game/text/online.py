"""What a room says: why somebody is not in it, what a round is played for, and how it went."""

from collections.abc import Sequence

from game.engine.places import BEATEN, ENDLESS_RACE, LEFT, OUTLASTED, STOPPED, Standing, is_endless
from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.net.guest import Farewell, Parting
from game.net.messages import VERSION, Departure, Member, Reason, RoomState
from game.net.timing import COUNTDOWN, GONE_AFTER
from game.text import numbers
from game.text.goals import goal_text
from game.text.results import place_text, result_text
from game.text.rules import clear_noun

LOCAL_HOST = (
    "For friends on the same Wi-Fi or wired network as you. No relay or other server is used, and "
    "nothing goes over the Internet."
)
LOCAL_GUEST = (
    "This room is on a local network, so you must be on the same Wi-Fi or wired network as its "
    "host. Nothing goes over the Internet."
)
_SECONDS = f"{GONE_AFTER:.0f}"
_MINUTES = ENDLESS_RACE // TICKS_PER_SECOND // 60
_DISMISSALS = {
    Reason.WRONG_INVITATION: "This invitation is wrong or has expired. Ask the host for a new one.",
    Reason.DOOR_CLOSED: "The host has closed the door of this room.",
    Reason.FULL: "The room is full. You can still join it to watch.",
    Reason.NO_ROOM_TO_WATCH: "The room is full, and has no place for another watcher.",
    Reason.REMOVED: "The host has removed you from the room.",
    Reason.SILENT: f"Your connection was lost for {_SECONDS} seconds, so the room went on.",
    Reason.STALLED: "Your game stood still for too long, so the room went on.",
    Reason.FLOOD: "You were dropped from the room, because your game sent too much.",
    Reason.WRONG_CLOCK: "You were dropped from the room, because your game ran at the wrong speed.",
    Reason.HOST_LEFT: "The host has closed the room.",
}
_HOST_FOULS = {
    Reason.FLOOD: "You have left the room, because the host sent too much.",
    Reason.FORGERY: "You have left the room, because the host altered a player's moves.",
}
_DEPARTURES = {
    Reason.LEFT: "{name} has left.",
    Reason.REMOVED: "{name} was removed by the host.",
    Reason.SILENT: "{name} has lost the connection.",
    Reason.STALLED: "{name} was dropped: their game stood still for too long.",
    Reason.FLOOD: "{name} was dropped: their game sent too much.",
    Reason.WRONG_CLOCK: "{name} was dropped: their game ran at the wrong speed.",
    Reason.FORGERY: "{name} was dropped: their game sent moves that were not theirs.",
    Reason.DODGED_GARBAGE: "{name} was dropped: their game did not take its garbage.",
    Reason.PLAYED_ON: "{name} was dropped: their game went on after its end.",
}


def _dismissal_text(reason: Reason | None, version: str) -> str:
    if reason is Reason.OTHER_VERSION:
        return (
            f"The host has another version of BlockFall ({version or '?'}, and you have "
            f"{VERSION}). You both need the same one."
        )
    usual = "You were dropped from the room, because your game broke its rules."
    return _DISMISSALS.get(reason, usual) if reason else usual


def farewell_text(farewell: Farewell) -> str:
    parting, reason, detail = farewell
    match parting:
        case Parting.DISMISSED:
            return _dismissal_text(reason, detail)
        case Parting.UNREACHABLE:
            return detail or "The room does not answer. The invitation may have expired."
        case Parting.HOST_GONE:
            return f"The host is gone: nothing has come from them for {_SECONDS} seconds."
        case Parting.HOST_FOULED:
            usual = "You have left the room, because the host sent something that makes no sense."
            return _HOST_FOULS.get(reason, usual) if reason else usual
        case Parting.BAD_LEVEL:
            return unfit_level_text(detail)
        case Parting.LEFT:
            return "You have left the room."


def departure_text(departure: Departure) -> str:
    usual = "{name} was dropped: their game sent something that makes no sense."
    return _DEPARTURES.get(departure.reason, usual).format(name=departure.name)


def unnamed_level_text(host: str) -> str:
    """So that its replays and records can be told from others."""
    return f"{host}'s level"


def arrival_text(name: str, watches: bool) -> str:
    return f"{name} has come to watch." if watches else f"{name} has joined."


def _is_won_by_outlasting(level: Level) -> bool:
    return level.is_open_ended or all(part.goals[0].traits.needs_opponent for part in level.parts)


def contest_text(level: Level) -> str:
    """How a round of it is won."""
    if level.has_attacks:
        if _is_won_by_outlasting(level):
            return "A battle: your clears send garbage, and the last one standing wins."
        return "A battle: your clears send garbage. Reach the goal first, or outlast the others."
    by = ranking(level)
    if by == BY_TIME:
        return "A race with the same pieces: the quickest to reach the goal wins."
    if by == BY_PIECES:
        return "A race with one try each: the fewest pieces win, and then the shortest time."
    if by == BY_SURVIVAL:
        return "A race with the same pieces: whoever lasts longest wins."
    if not level.mode_traits.has_grid:
        if is_endless(level):
            return f"A race with the same pieces: the highest tower in {_MINUTES} minutes wins."
        return "A race with the same pieces: the highest tower wins."
    if is_endless(level):
        return f"A race with the same pieces: the best score in {_MINUTES} minutes wins."
    if not level.is_open_ended:
        return "A race with the same pieces: reach the goal with the best score."
    return "A race with the same pieces: the best score wins."


def aim_text(level: Level) -> str:
    """The level's goal, as it is in a room."""
    if level.has_attacks:
        return "Be the last one standing" if _is_won_by_outlasting(level) else goal_text(level)
    if not is_endless(level):
        return goal_text(level)
    if ranking(level) == BY_SURVIVAL:
        return "Last as long as you can"
    if level.mode_traits.has_grid:
        return f"Score all you can in {_MINUTES} minutes"
    return f"Build as high as you can in {_MINUTES} minutes"


def relay_text(private_relay: str, is_host: bool) -> str:
    """Whose relay is used, and who learns one's address. A public relay has no name here."""
    if not private_relay:
        relay = "You meet through a public relay run by n0, who make the iroh network library."
    elif is_host:
        relay = f"You meet through your own relay, {private_relay}."
    else:
        relay = f"You meet through a relay that the host chose, {private_relay}."
    first = "For friends anywhere." if is_host else "This room is on the Internet."
    return f"{first} The other players and the relay can learn your IP address. {relay}"


def unfit_level_text(cause: str) -> str:
    return f"The level cannot be played online: {cause}."


def reconnecting_text(silence: float, left: float) -> str:
    return (
        f"The host has not answered for {silence:.0f} s. "
        f"BlockFall keeps trying for another {max(0, left):.0f} s."
    )


def readiness_text(state: RoomState, me: Member, is_ready: bool) -> str:
    """What the next round waits for. `is_ready` is what `me` has said, heard or not."""
    players = state.players
    others = [one for one in players if one.id != me.id and (one.is_away or not one.is_ready)]
    if state.is_playing:
        return "A round is being played."
    if (missing := state.fewest - len(players)) > 0:
        return f"A round needs {numbers.counted(missing, 'more player')}."
    if all(one.bot for one in players) and not is_ready:
        return "Only bots have seats, so the host starts the round."
    if not (is_ready or me.watches):
        if others:
            return "The round starts when everybody is ready."
        return "Everybody else is ready."
    if len(others) > 1:
        return f"Waiting for {len(others)} players to be ready."
    return (
        f"Waiting for {others[0].name} to be ready." if others else "The round is about to start."
    )


def places_headline(places: Sequence[int], own: int | None, names: Sequence[str]) -> str:
    """A watcher has no `own` player."""
    if places.count(1) > 1 and (own is None or places[own] == 1):
        return "A draw"
    if own is None:
        return f"{names[places.index(1)]} wins"
    if places[own] == 1:
        return "You win"
    return "You lose" if len(places) == 2 else place_text(places[own], len(places))


def standing_text(level: Level, standings: Sequence[Standing], player: int, has_left: bool) -> str:
    """The figure that decided a player's place. One who `has_left` is out of the room."""
    one, others = standings[player], [*standings[:player], *standings[player + 1 :]]
    attempt, by = one.attempt, ranking(level)
    if one.end == LEFT:
        return "Left the round" if has_left else "Gave up"
    if level.has_attacks and one.end == REACHED_GOAL:
        return f"Goal at {numbers.clock(attempt.ticks)}"
    were_others_in = any(other.end == STOPPED or not other.is_knocked_out for other in others)
    if level.has_attacks and one.end == OUTLASTED and not were_others_in:
        return "Last one standing"
    if level.has_attacks and one.is_knocked_out and one.end not in (BEATEN, STOPPED):
        return f"Out at {numbers.clock(one.ticks - COUNTDOWN, False)}"
    if level.has_attacks or (by == BY_SCORE and attempt.height is None):
        return numbers.counted(attempt.score, "point")
    attempt = attempt._replace(won=attempt.won and one.end != OUTLASTED)
    if by != BY_SURVIVAL and not (by == BY_TIME and attempt.won):
        if attempt.height is not None:
            return f"Best height {numbers.height(attempt.height)}"
        if by == BY_TIME:
            return numbers.counted(attempt.rows, clear_noun(level))
    return result_text(attempt, by)


def called_off_text(level: Level) -> str:
    if level.has_attacks:
        return "The host ended the round. Those still in are placed by points."
    return "The host ended the round, with the places as they stood."


def broken_off_text(cause: str, is_lost: bool | None, has_replay: bool) -> str:
    """`is_lost` is None for a watcher."""
    verdicts = {True: "You were out before that.", False: "This round counts as no loss."}
    kept = "Its replay so far is in your library." * has_replay
    return " ".join(filter(None, (cause, "" if is_lost is None else verdicts[is_lost], kept)))
