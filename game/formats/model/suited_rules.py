"""The rules that go with a newly chosen gravity or clear rule, so that the game stays playable."""

from game.formats.model.level import RulesDoc


def _is_overhead(rules: RulesDoc) -> bool:
    return not rules.gravity_traits.stages


def _must_wait_for_clears(rules: RulesDoc) -> bool:
    """Cells that pack at once would fill every row by themselves."""
    return rules.gravity_traits.packs_columns and not rules.clear_traits.by_color


def with_suited_rules(old: RulesDoc, new: RulesDoc) -> RulesDoc:
    """`new`, with whatever else should change along with what differs from `old`."""
    if new.gravity != old.gravity:
        by_lines, gravity = not new.clear_traits.by_color, new.gravity_traits
        if _is_overhead(old) != (overhead := _is_overhead(new)):
            new = new.changed(entry="place" if overhead else "drop")
            if by_lines:
                new = new.changed(clear="lines" if overhead else "rows")
        # Where rows stay whole, closing columns could only ever bring colours together.
        if by_lines and gravity.keeps_rows and not gravity.keeps_columns:
            new = new.changed(clear="groups")
    if _must_wait_for_clears(old) != (waits := _must_wait_for_clears(new)):
        new = new.changed(fall="after-clear" if waits else "after-lock")
    return new
