"""Saying which rules have changed along with the one that was chosen."""

from game.formats.model.rules import RulesDoc
from game.formats.problems import in_a_list
from game.text.rules import CLEAR, ENTRY, FALL


def side_effects(asked: RulesDoc, got: RulesDoc) -> str:
    """Names the rules that changed along with the chosen one. Empty if there are none."""
    parts = []
    if got.entry != asked.entry:
        parts.append(f"pieces are now {ENTRY[got.entry].lower()}")
    if got.clear != asked.clear:
        parts.append(f"{CLEAR[got.clear].label.lower()} now clear")
    if got.fall != asked.fall:
        parts.append(f"things now fall {FALL[got.fall].lower()}")
    changed = {name for name in RulesDoc.model_fields if getattr(got, name) != getattr(asked, name)}
    if changed - {"entry", "clear", "fall", "max_level"}:
        parts.append("the mode's special rules are now off")
    return f"To suit that, {in_a_list(parts, 'and')}." if parts else ""
