"""What a room says: why somebody is not in it, and what a round is played for."""

from game.engine.places import ENDLESS_RACE, is_endless
from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.net.guest import Farewell, Parting
from game.net.messages import VERSION, Departure, Reason
from game.net.timing import GONE_AFTER

_SECONDS = f"{GONE_AFTER:.0f}"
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
            return f"The level cannot be played online: {detail}."
        case Parting.LEFT:
            return "You have left the room."


def departure_text(departure: Departure) -> str:
    usual = "{name} was dropped: their game sent something that makes no sense."
    return _DEPARTURES.get(departure.reason, usual).format(name=departure.name)


def arrival_text(name: str, watches: bool) -> str:
    return f"{name} has come to watch." if watches else f"{name} has joined."


def contest_text(level: Level) -> str:
    """How a round of it is won."""
    if level.has_attacks:
        if level.is_open_ended or all(part.goals[0].traits.needs_opponent for part in level.parts):
            return "A battle: your clears send garbage, and the last one standing wins."
        return "A battle: your clears send garbage. Reach the goal first, or outlast the others."
    by, minutes = ranking(level), ENDLESS_RACE // TICKS_PER_SECOND // 60
    if by == BY_TIME:
        return "A race with the same pieces: the quickest to reach the goal wins."
    if by == BY_PIECES:
        return "A race with one try each: the fewest pieces win, and then the shortest time."
    if by == BY_SURVIVAL:
        return "A race with the same pieces: whoever lasts longest wins."
    if not level.mode_traits.has_grid:
        if is_endless(level):
            return f"A race with the same pieces: the highest tower in {minutes} minutes wins."
        return "A race with the same pieces: the highest tower wins."
    if is_endless(level):
        return f"A race with the same pieces: the best score in {minutes} minutes wins."
    return "A race with the same pieces: the best score wins."
