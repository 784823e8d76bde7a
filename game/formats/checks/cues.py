"""Cues that a player's log may not hold."""

from game.engine.cues import AIM, REPORTS, TAKE, Cue
from game.engine.rules.level import Level
from game.language import tr


def why_unfit(cue: Cue, level: Level, player: int, players: int, is_online: bool) -> str:
    """Empty if that player's log may hold it."""
    word, numbers = cue
    if word != AIM and not is_online:
        # Translators: a cue is a keyword in a replay's file, and stays English.
        return tr("{cue} is only for an online match", cue=word)
    if word in (AIM, TAKE):
        if not level.has_attacks:
            return tr("{cue} is only for a level with attacks", cue=word)
        if numbers[0] == player or numbers[0] not in range(players):
            return tr("{cue} must name another player", cue=word)
    elif word in REPORTS:
        if level.mode_traits.has_grid:
            return tr("{cue} is only for a tower", cue=word)
        for number, span in zip(numbers, REPORTS[word], strict=True):
            if number not in span:
                return tr(
                    "{cue} has {number} where {least} to {most} is allowed",
                    cue=word,
                    number=str(number),
                    least=str(span[0]),
                    most=str(span[-1]),
                )
    return ""
