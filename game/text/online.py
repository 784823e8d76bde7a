"""What a room says: why somebody is not in it, what a round is played for, and how it went."""

from collections.abc import Sequence

from game.engine.places import (
    BEATEN,
    ENDLESS_RACE,
    LEFT,
    OUTLASTED,
    STOPPED,
    Standing,
    is_endless,
    places_of,
)
from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import decimal, sentences, shown, tr, trn, with_details
from game.net.guest import Farewell, Parting
from game.net.messages import VERSION, Departure, Entrant, Member, Reason, RoomState
from game.net.timing import COUNTDOWN, GONE_AFTER
from game.text import numbers
from game.text.goals import goal_text
from game.text.players import bot_named, player_name
from game.text.results import place_text, points_text, result_text
from game.text.rules import clears_in

LOCAL_HOST = tr(
    "For friends on the same Wi-Fi or wired network as you. No relay or other server is used, and "
    "nothing goes over the Internet."
)
LOCAL_GUEST = tr(
    "This room is on a local network, so you must be on the same Wi-Fi or wired network as its "
    "host. Nothing goes over the Internet."
)
_SECONDS = round(GONE_AFTER)
_MINUTES = ENDLESS_RACE // TICKS_PER_SECOND // 60
_DISMISSALS = {
    Reason.WRONG_INVITATION: tr(
        "This invitation is wrong or has expired. Ask the host for a new one."
    ),
    Reason.DOOR_CLOSED: tr("The host has closed the door of this room."),
    Reason.FULL: tr("The room is full. You can still join it to watch."),
    Reason.NO_ROOM_TO_WATCH: tr("The room is full, and has no place for another watcher."),
    Reason.REMOVED: tr("The host has removed you from the room."),
    Reason.SILENT: trn(
        "Your connection was lost for {count} second, so the room went on.",
        "Your connection was lost for {count} seconds, so the room went on.",
        _SECONDS,
    ),
    Reason.STALLED: tr("Your game stood still for too long, so the room went on."),
    Reason.FLOOD: tr("You were dropped from the room, because your game sent too much."),
    Reason.WRONG_CLOCK: tr(
        "You were dropped from the room, because your game ran at the wrong speed."
    ),
    Reason.HOST_LEFT: tr("The host has closed the room."),
}
_HOST_FOULS = {
    Reason.FLOOD: tr("You have left the room, because the host sent too much."),
    Reason.FORGERY: tr("You have left the room, because the host altered a player's moves."),
}


def name_of(player: Member | Entrant) -> str:
    """As it is shown. The host names the bots, and those who gave no name."""
    is_own_choice = bot_named(player.name) and not player.bot
    return player.name if is_own_choice else player_name(player.name)


def _dismissal_text(reason: Reason | None, version: str) -> str:
    if reason is Reason.OTHER_VERSION:
        return tr(
            "The host has another version of BlockFall ({theirs}, and you have {yours}). "
            "You both need the same one.",
            theirs=version or "?",
            yours=VERSION,
        )
    usual = tr("You were dropped from the room, because your game broke its rules.")
    return _DISMISSALS.get(reason, usual) if reason else usual


def farewell_text(farewell: Farewell) -> str:
    parting, reason, detail = farewell
    match parting:
        case Parting.DISMISSED:
            return _dismissal_text(reason, detail)
        case Parting.UNREACHABLE:
            return detail or tr("The room does not answer. The invitation may have expired.")
        case Parting.HOST_GONE:
            return trn(
                "The host is gone: nothing has come from them for {count} second.",
                "The host is gone: nothing has come from them for {count} seconds.",
                _SECONDS,
            )
        case Parting.HOST_FOULED:
            usual = tr(
                "You have left the room, because the host sent something that makes no sense."
            )
            return _HOST_FOULS.get(reason, usual) if reason else usual
        case Parting.BAD_LEVEL:
            return unfit_level_text(detail)
        case Parting.LEFT:
            return tr("You have left the room.")


def departure_text(departure: Departure) -> str:
    name = player_name(departure.name)
    texts = {
        Reason.LEFT: tr("{name} has left.", name=name),
        Reason.REMOVED: tr("{name} was removed by the host.", name=name),
        Reason.SILENT: tr("{name} has lost the connection.", name=name),
        Reason.STALLED: tr("{name} was dropped: their game stood still for too long.", name=name),
        Reason.FLOOD: tr("{name} was dropped: their game sent too much.", name=name),
        Reason.WRONG_CLOCK: tr("{name} was dropped: their game ran at the wrong speed.", name=name),
        Reason.FORGERY: tr(
            "{name} was dropped: their game sent moves that were not theirs.", name=name
        ),
        Reason.DODGED_GARBAGE: tr(
            "{name} was dropped: their game did not take its garbage.", name=name
        ),
        Reason.PLAYED_ON: tr("{name} was dropped: their game went on after its end.", name=name),
    }
    usual = tr("{name} was dropped: their game sent something that makes no sense.", name=name)
    return texts.get(departure.reason, usual)


def unnamed_level_text(host: str) -> str:
    """So that its replays and records can be told from others. It is stored as it is shown."""
    return shown(tr("{name}'s level", name=host))


def arrival_text(member: Member) -> str:
    name = name_of(member)
    return (
        tr("{name} has come to watch.", name=name)
        if member.watches
        else tr("{name} has joined.", name=name)
    )


def _is_won_by_outlasting(level: Level) -> bool:
    return level.is_open_ended or all(part.goals[0].traits.needs_opponent for part in level.parts)


def contest_text(level: Level) -> str:
    """How a round of it is won."""
    if level.has_attacks:
        if _is_won_by_outlasting(level):
            return tr("A battle: your clears send garbage, and the last one standing wins.")
        return tr(
            "A battle: your clears send garbage. Reach the goal first, or outlast the others."
        )
    by = ranking(level)
    if by == BY_TIME:
        return tr("A race with the same pieces: the quickest to reach the goal wins.")
    if by == BY_PIECES:
        return tr("A race with one try each: the fewest pieces win, and then the shortest time.")
    if by == BY_SURVIVAL:
        return tr("A race with the same pieces: whoever lasts longest wins.")
    if not level.mode_traits.has_grid:
        if is_endless(level):
            return trn(
                "A race with the same pieces: the highest tower in {count} minute wins.",
                "A race with the same pieces: the highest tower in {count} minutes wins.",
                _MINUTES,
            )
        return tr("A race with the same pieces: the highest tower wins.")
    if is_endless(level):
        return trn(
            "A race with the same pieces: the best score in {count} minute wins.",
            "A race with the same pieces: the best score in {count} minutes wins.",
            _MINUTES,
        )
    if not level.is_open_ended:
        return tr("A race with the same pieces: reach the goal with the best score.")
    return tr("A race with the same pieces: the best score wins.")


def aim_text(level: Level) -> str:
    """The level's goal, as it is in a room."""
    if level.has_attacks:
        return tr("Be the last one standing") if _is_won_by_outlasting(level) else goal_text(level)
    if not is_endless(level):
        return goal_text(level)
    if ranking(level) == BY_SURVIVAL:
        return tr("Last as long as you can")
    if level.mode_traits.has_grid:
        return trn(
            "Score all you can in {count} minute", "Score all you can in {count} minutes", _MINUTES
        )
    return trn(
        "Build as high as you can in {count} minute",
        "Build as high as you can in {count} minutes",
        _MINUTES,
    )


def relay_text(private_relay: str, is_host: bool) -> str:
    """Whose relay is used, and who learns one's address. A public relay has no name here."""
    if not private_relay:
        relay = tr("You meet through a public relay run by n0, who make the iroh network library.")
    elif is_host:
        relay = tr("You meet through your own relay, {relay}.", relay=private_relay)
    else:
        relay = tr("You meet through a relay that the host chose, {relay}.", relay=private_relay)
    first = tr("For friends anywhere.") if is_host else tr("This room is on the Internet.")
    return sentences(first, tr("The other players and the relay can learn your IP address."), relay)


def unfit_level_text(cause: str) -> str:
    return tr("The level cannot be played online: {cause}.", cause=cause)


def reconnecting_text(silence: float, left: float) -> str:
    return tr(
        "The host has not answered for {silence} s. BlockFall keeps trying for another {left} s.",
        silence=round(silence),
        left=round(max(0, left)),
    )


def readiness_text(state: RoomState, me: Member, is_ready: bool) -> str:
    """What the next round waits for. `is_ready` is what `me` has said, heard or not."""
    players = state.players
    others = [one for one in players if one.id != me.id and (one.is_away or not one.is_ready)]
    if state.is_playing:
        return tr("A round is being played.")
    if (missing := state.fewest - len(players)) > 0:
        return trn(
            "A round needs {count} more player.", "A round needs {count} more players.", missing
        )
    if all(one.bot for one in players) and not is_ready:
        return tr("Only bots have seats, so the host starts the round.")
    if not (is_ready or me.watches):
        if others:
            return tr("The round starts when everybody is ready.")
        return tr("Everybody else is ready.")
    if len(others) > 1:
        return trn(
            "Waiting for {count} player to be ready.",
            "Waiting for {count} players to be ready.",
            len(others),
        )
    if others:
        return tr("Waiting for {name} to be ready.", name=name_of(others[0]))
    return tr("The round is about to start.")


def places_headline(places: Sequence[int], own: int | None, names: Sequence[str]) -> str:
    """A watcher has no `own` player."""
    if places.count(1) > 1 and (own is None or places[own] == 1):
        return tr("A draw")
    if own is None:
        return tr("{name} wins", name=names[places.index(1)])
    if places[own] == 1:
        return tr("You win")
    return tr("You lose") if len(places) == 2 else place_text(places[own], len(places))


def standing_text(level: Level, standings: Sequence[Standing], player: int, has_left: bool) -> str:
    """The figure that decided a player's place, and what broke a tie in it.

    One who `has_left` is out of the room."""
    figure, places = _figure(level, standings, player, has_left), places_of(level, standings)
    rivals = [
        one
        for other, one in enumerate(standings)
        if places[other] != places[player] and _figure(level, standings, other, has_left) == figure
    ]
    own = standings[player]
    if not rivals or own.end == LEFT:
        return figure
    return with_details(figure, _tie_break(level, own, rivals))


def _tie_break(level: Level, own: Standing, rivals: Sequence[Standing]) -> str:
    """In the order in which `places_of` compares them."""
    attempt = own.attempt
    is_out = level.has_attacks and own.is_knocked_out and own.end not in (BEATEN, STOPPED)
    if not level.is_open_ended or level.has_attacks:
        if not attempt.won and any(one.attempt.won for one in rivals):
            return tr("not finished")
        if attempt.won and not any(one.attempt.won for one in rivals):
            return ""
    if attempt.height and any(one.attempt.height != attempt.height for one in rivals):
        return decimal(attempt.height, ".3f")
    if is_out and any(one.ticks != own.ticks for one in rivals):
        return numbers.clock(own.ticks - COUNTDOWN)
    if attempt.won and any(one.attempt.ticks != attempt.ticks for one in rivals):
        return numbers.clock(attempt.ticks)
    is_by_score = any(one.attempt.score != attempt.score for one in rivals)
    return points_text(attempt.score) if is_by_score else ""


def _figure(level: Level, standings: Sequence[Standing], player: int, has_left: bool) -> str:
    one, others = standings[player], [*standings[:player], *standings[player + 1 :]]
    attempt, by = one.attempt, ranking(level)
    if one.end == LEFT:
        return tr("Left the round") if has_left else tr("Gave up")
    if level.has_attacks and one.end == REACHED_GOAL:
        return tr("Goal at {time}", time=numbers.clock(attempt.ticks))
    were_others_in = any(other.end == STOPPED or not other.is_knocked_out for other in others)
    if level.has_attacks and one.end == OUTLASTED and not were_others_in:
        return tr("Last one standing")
    if level.has_attacks and one.is_knocked_out and one.end not in (BEATEN, STOPPED):
        return tr("Out at {time}", time=numbers.clock(one.ticks - COUNTDOWN, False))
    if level.has_attacks or (by == BY_SCORE and attempt.height is None):
        return trn(
            "{count} point", "{count} points", attempt.score, count=numbers.number(attempt.score)
        )
    attempt = attempt._replace(won=attempt.won and one.end != OUTLASTED)
    if by != BY_SURVIVAL and not (by == BY_TIME and attempt.won):
        if attempt.height is not None:
            return tr("Best height {height}", height=numbers.height(attempt.height))
        if by == BY_TIME:
            return clears_in(level).counted(attempt.rows)
    return result_text(attempt, by)


def called_off_text(level: Level) -> str:
    if level.has_attacks:
        return tr("The host ended the round. Those still in are placed by points.")
    return tr("The host ended the round, with the places as they stood.")


def broken_off_text(cause: str, is_lost: bool | None, has_replay: bool) -> str:
    """`is_lost` is None for a watcher."""
    verdicts = {True: tr("You were out before that."), False: tr("This round counts as no loss.")}
    kept = tr("Its replay so far is in your library.") if has_replay else ""
    return sentences(cause, "" if is_lost is None else verdicts[is_lost], kept)
