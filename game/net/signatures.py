"""What a player signs: their own log, and the game that it belongs to."""

import json
from collections.abc import Callable, Iterator

from game.engine.rules.level import Level
from game.formats.model.replay import PlayerDoc, ReplayDoc
from game.formats.play.record_keys import play_key

IsSigned = Callable[[bytes, bytes, bytes], bool]
"""Takes the data, the signature and the key."""


def signed_data(level: Level, seed: int, number: int, player: PlayerDoc) -> bytes:
    """Stored replays depend on every byte."""
    log = player.name, [*player.handling.value], player.inputs, player.cues
    return json.dumps(["blockfall-log", play_key(level), seed, number, *log]).encode()


def is_signed_by(
    level: Level, seed: int, number: int, player: PlayerDoc, is_signed: IsSigned
) -> bool:
    data = signed_data(level, seed, number, player)
    return is_signed(data, bytes.fromhex(player.signature), bytes.fromhex(player.key))


def altered_logs(doc: ReplayDoc, level: Level, is_signed: IsSigned) -> Iterator[int]:
    """The players whose log is not the one that they signed."""
    for number, player in enumerate(doc.players):
        if player.signature and not is_signed_by(level, doc.seed, number, player, is_signed):
            yield number
