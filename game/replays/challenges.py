"""A replay as a challenge, small enough for a chat if it can be."""

from collections.abc import Iterator, Sequence

from game.engine.inputs import DIRECTIONS, Action, Input, TimedInput
from game.formats.codecs.input_text import length_of, log_of, write_inputs
from game.formats.model.replay import PlayerDoc, ReplayDoc
from game.formats.sources import write_code
from game.replays.review import Review

CHAT_LIMIT = 2000
_WORTH_TRYING = 2 * CHAT_LIMIT


def _with_taps(log: Sequence[TimedInput], shift_delay: int) -> Iterator[TimedInput]:
    """Keys are let go at once, unless they were held for long enough to act again."""
    pressed_at: dict[Action, int] = {}
    taps: set[int] = set()
    for at, (tick, (action, pressed)) in enumerate(log):
        if pressed:
            pressed_at[action] = at
        elif (start := pressed_at.pop(action, None)) is not None:
            has_repeated = action in DIRECTIONS and tick - log[start][0] >= shift_delay
            taps |= set() if has_repeated or action is Action.DOWN else {start, at}
    for at, (tick, one) in enumerate(log):
        if one.pressed or at not in taps:
            yield tick, one
        if one.pressed and at in taps:
            yield tick, Input(one.action, False)


def _tapping(player: PlayerDoc) -> PlayerDoc:
    log = _with_taps(log_of(player.inputs), player.handling.shift_delay)
    return player.changed(inputs=write_inputs(log, length_of(player.inputs)))


def to_challenge(replay: ReplayDoc) -> ReplayDoc:
    """A level's stored solution stays at home."""
    return replay.changed(challenge=True, level=replay.level.changed(solution=None))


def challenge_of(replay: ReplayDoc) -> ReplayDoc:
    """If its code is too long, the moments at which keys were let go are left out, as long as
    that changes nothing in the game."""
    doc = to_challenge(replay)
    if not (CHAT_LIMIT < len(write_code(doc)) < _WORTH_TRYING and doc.level.mode_traits.has_grid):
        return doc
    shorter = doc.changed(players=tuple(map(_tapping, doc.players)))
    one, other = (Review(each).work() for each in (doc, shorter))
    is_same = (one.attempt, one.statistics.course) == (other.attempt, other.statistics.course)
    return shorter if is_same else doc
