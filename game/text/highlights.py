"""What a replay's best moment is called."""

from game.language import tr, trn
from game.replays.highlight import Highlight
from game.text.rules import clears_of


def highlight_text(moment: Highlight) -> str:
    if not (lock := moment.lock):
        return tr("How it ended")
    if (phases := len(lock.chain.phases)) > 1:
        return tr("A chain of {count}", count=phases)
    if lock.chain.is_all_clear:
        return tr("All clear")
    count = sum(lock.chain.clears)
    clears = clears_of(moment.level.rules).counted(count)
    if lock.is_spin:
        # Translators: {clears} is an amount such as "2 rows".
        return tr("A spin, for {clears}", clears=clears)
    if count <= 1:
        clears = trn("{count} cell", "{count} cells", moment.lit.bit_count())
    # Translators: {clears} is an amount such as "4 rows" or "12 cells".
    return tr("{clears} at once", clears=clears)
