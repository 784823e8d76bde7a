"""The base of the Specials tab and its pages."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from editor.model.drafts import EditError
from editor.model.edit_session import SpecialsView
from editor.model.specials.edits import with_new_reaction, with_rules
from editor.model.specials.losses import has_lost_its_goal, losses
from editor.model.specials.notes import without_stale_notes
from editor.model.specials.own_names import with_own_names
from editor.screens.parts.part import Part
from game.engine.rules.reactions.reaction import Reaction
from game.engine.rules.reactions.reaction_set import ReactionSet
from game.engine.rules.rules import Rules
from game.formats.checks.reactions import problems_of_reaction
from game.formats.model.level import LevelDoc
from game.formats.model.reactions import ReactionDoc
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.problems import has_error
from game.language import tr

LevelEdit = Callable[[LevelDoc, int | None], LevelDoc]
"""Is given the whole level and the chosen stage."""
_FIRST_FOCUS = {
    SpecialsView.SHELF: "shelf",
    SpecialsView.SPECIAL: "sprinkle:every",
    SpecialsView.REACTION: "after",
    SpecialsView.SANDBOX: "sandbox-well",
}
_NOTE_NEWS = tr(
    "The ready-made note no longer fits, so the player now reads what the reactions do."
)
_IDLE = Reaction("rest", ((None,),), ((None,),))


def _runnable(rules: RulesDoc) -> Rules:
    """A malformed reaction keeps its place in the list, and does nothing."""

    def value(doc: ReactionDoc) -> Reaction:
        is_malformed = has_error(problems_of_reaction(doc, rules))
        return _IDLE._replace(name=doc.name) if is_malformed else doc.value

    reactions = ReactionSet([value(doc) for doc in rules.reactions])
    return replace(to_rules(rules.changed(reactions=())), reactions=reactions)


class SpecialsPage(Part):
    @property
    def rules(self) -> RulesDoc:
        return self.level.rules

    @property
    def engine_rules(self) -> Rules:
        rules = self.rules
        return self.host.ui.p.derived(rules, "runnable", lambda: _runnable(rules))

    @property
    def index(self) -> int:
        """Of the special or the reaction that is open."""
        return self.session.place.item

    def open(self, page: SpecialsView, item: int = 0, moves_focus: bool = True) -> None:
        self.session.place = self.session.place._replace(page=page, item=item)
        if moves_focus:
            self.bench.focus = _FIRST_FOCUS[page]

    def change(
        self,
        label: str,
        edit: LevelEdit,
        gesture: Hashable | None = None,
        then: tuple[SpecialsView, int] | None = None,
    ) -> bool:
        """Gives whether it could be done. `then` is the page that shows the result."""
        session, place = self.session, self.session.place
        try:
            whole = with_own_names(edit(session.whole_level, place.stage))
        except EditError as error:
            self.host.warn(str(error))
            return False
        after = place._replace(page=then[0], item=then[1]) if then else None
        session.do_to_whole(label, whole, gesture, after)
        if then and then[0] != place.page:
            self.open(*then)
        return True

    def redefine(self, label: str, edit: LevelEdit, gesture: Hashable | None = None) -> None:
        """A change to what specials do, which may outdate their notes."""

        def with_true_notes(before: LevelDoc, stage: int | None) -> LevelDoc:
            edited = edit(before, stage)
            if (after := without_stale_notes(before, edited)) is not edited:
                self.host.tell(_NOTE_NEWS)
            return after

        self.change(label, with_true_notes, gesture)

    def remove(
        self, label: str, edit: LevelEdit, then: tuple[SpecialsView, int], is_special: bool
    ) -> str:
        """Gives the news of what went with it."""
        before = self.session.whole_level

        def without(level: LevelDoc, stage: int | None) -> LevelDoc:
            after = without_stale_notes(level, edit(level, stage))
            # It might still pass, by merely getting through the queue.
            return after.changed(solution=None) if has_lost_its_goal(level, after) else after

        self.change(label, without, then=then)
        return losses(before, self.session.whole_level, self.session.place.stage, is_special)

    def set_rules(self, label: str, gesture: Hashable | None = None, **fields: object) -> None:
        rules = self.rules.changed(**fields)
        self.redefine(label, lambda level, stage: with_rules(level, stage, rules), gesture)

    def add_reaction(self, special: str = "") -> None:
        add, last = partial(with_new_reaction, special=special), len(self.rules.reactions)
        self.change(tr("Add a reaction"), add, then=(SpecialsView.REACTION, last))
