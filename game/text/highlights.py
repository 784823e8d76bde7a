"""What a replay's best moment is called."""

from game.replays.highlight import Highlight
from game.text import numbers
from game.text.rules import noun_of


def highlight_text(moment: Highlight) -> str:
    if not (lock := moment.lock):
        return "How it ended"
    if (phases := len(lock.chain.phases)) > 1:
        return f"A chain of {phases}"
    if lock.chain.is_all_clear:
        return "All clear"
    noun, clears = noun_of(moment.level.rules), sum(lock.chain.clears)
    if lock.is_spin:
        return f"A spin, for {numbers.counted(clears, noun)}"
    if clears > 1:
        return f"{numbers.counted(clears, noun)} at once"
    return f"{numbers.counted(moment.lit.bit_count(), 'cell')} at once"
