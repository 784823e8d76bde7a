"""The Specials tab: a list of what the level has, beside one page."""

from collections.abc import Callable
from functools import partial

from editor.model.edit_session import SpecialsView
from editor.model.specials.edits import with_new_special, without_any
from editor.screens.parts.part import Workbench
from editor.screens.parts.special_brushes import title_of
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.reaction_page import MORE_FIELDS, ReactionPage
from editor.screens.specials.sandbox_page import SandboxPage
from editor.screens.specials.shelf_page import ShelfPage
from editor.screens.specials.special_page import SpecialPage
from game.formats.problems import Place
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, empty_state
from game.ui.views.cells import draw_special

FIELDS = "specials", "sprinkle", "reactions"
"""Those of the rules that are on this tab."""
_TOWER = tr(
    "A tower takes no specials or reactions, because its pieces tumble freely and have no grid. "
    "To use them, choose another mode on the Rules tab."
)
_CONTROLS = {"find": "before", "tests": "before", "make": "after", "changes": "after"}
_HEADINGS = {
    "special": (tr("Specials"), tr("Add a special of your own")),
    "reaction": (tr("Reactions"), tr("Add a reaction of your own")),
}
_ITEM = theme.COMPACT


class SpecialsTab(SpecialsPage):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.special, self.reaction = SpecialPage(bench), ReactionPage(bench)
        self.pages = {
            SpecialsView.SHELF: ShelfPage(bench),
            SpecialsView.SPECIAL: self.special,
            SpecialsView.REACTION: self.reaction,
            SpecialsView.SANDBOX: SandboxPage(bench),
        }

    def _settle(self) -> SpecialsView:
        """The open page. Another stage may lack the special or the reaction that was open."""
        page, rules = self.session.place.page, self.rules
        count = {
            SpecialsView.SPECIAL: len(rules.specials),
            SpecialsView.REACTION: len(rules.reactions),
        }.get(page)
        if count is not None and self.index >= count:
            self.open(*((page, count - 1) if count else (SpecialsView.SHELF, 0)), moves_focus=False)
        return self.session.place.page

    def focus_page(self) -> None:
        self.open(self._settle(), self.index)

    def reveal(self, place: Place) -> None:
        """Opens what a problem within the rules is about."""
        field, index, inner = (*place, 0, "")[:3] if len(place) < 2 else (*place, "")[:3]
        names = [one.name for one in self.rules.specials]
        if field == "reactions":
            self.open(SpecialsView.REACTION, int(index))
            self.reaction.settings = "more" if inner in MORE_FIELDS else "picture"
            self.bench.focus = _CONTROLS.get(str(inner), "before")
        elif field == "specials":
            self.open(SpecialsView.SPECIAL, int(index))
        elif (name := self.rules.sprinkle[int(index)].special) in names:
            self.open(SpecialsView.SPECIAL, names.index(name))

    def _add_special(self) -> None:
        then = SpecialsView.SPECIAL, len(self.rules.specials)
        self.special.asks_for_name = self.change(tr("Add a special"), with_new_special, then=then)

    def _build_heading(self, ui: Ui, box: Box, noun: str, add: Do) -> None:
        (place, heading), (title, label) = box.cut_right(theme.BUTTON), _HEADINGS[noun]
        caption(ui.p, heading, title)
        button(ui, place, f"add-{noun}", label, add, "plus")

    def _list(self, page: SpecialsView, count: int, draw: Callable[[int, Box], None]) -> ItemList:
        chosen = self.index if self.session.place.page == page else -1
        select = partial(self.open, page, moves_focus=False)
        return ItemList(f"{page}s", count, chosen, select, draw, _ITEM, open=select, gap=theme.XXS)

    def _build_lists(self, ui: Ui, column: Stack) -> None:
        p, specials, reactions = ui.p, self.engine_rules.specials, self.rules.reactions

        def draw_special_item(index: int, box: Box) -> None:
            tile, name = box.inset(theme.XS).cut_left(_ITEM - theme.S, theme.S)
            draw_special(p, specials[index], tile)
            p.text(title_of(specials[index]), name, size=theme.SMALL)

        def draw_reaction_item(index: int, box: Box) -> None:
            number, name = box.inset(theme.S, 0).cut_left(theme.L + theme.XS)
            p.text(str(index + 1), number, theme.FAINT, theme.FINE)
            p.text(reactions[index].name or tr("Reaction"), name, size=theme.SMALL)

        pitch = _ITEM + theme.XXS
        fit = int((column.rest.h - 2 * theme.COMPACT - 4 * theme.XS - theme.S) // pitch)
        shown = max(1, min(len(specials), max(fit // 2, fit - max(1, len(reactions)))))
        self._build_heading(ui, column.top(theme.COMPACT), "special", self._add_special)
        first = column.top(shown * pitch)
        if specials:
            self._list(SpecialsView.SPECIAL, len(specials), draw_special_item).build(ui, first)
        else:
            p.note(tr("Pick a ready-made one."), first, theme.FAINT)
        self._build_heading(ui, column.top(theme.COMPACT), "reaction", self.add_reaction)
        if reactions:
            items = self._list(SpecialsView.REACTION, len(reactions), draw_reaction_item)
            items.move = self.reaction.move
            items.tip = tr("They run in this order. Drag to change it.")
            items.build(ui, column.rest)
        else:
            p.note(tr("Press + to draw a rule."), column.top(pitch), theme.FAINT)

    def _build_tower(self, ui: Ui, box: Box) -> None:
        empty_state(ui.p, box, _TOWER)
        if any(getattr(self.rules, field) for field in FIELDS):
            place = box.centred(theme.FIELD_XL, theme.BAR)._replace(y=box.cy + theme.ITEM)
            remove = partial(self.change, tr("Remove the specials"), without_any)
            button(
                ui, place, "remove-specials", tr("Remove those that this level has"), remove, "bin"
            )

    def build(self, ui: Ui, box: Box) -> None:
        if not self.level.mode_traits.has_grid:
            self._build_tower(ui, box)
            return
        side, body = box.cut_left(theme.SIDEBAR_S - theme.M, theme.L)
        column, page = Stack(side, theme.XS), self._settle()
        for one, label, icon, tip in (
            (
                SpecialsView.SHELF,
                tr("Ready-made"),
                "spark",
                tr("The shelf of bombs, ice and others"),
            ),
            (
                SpecialsView.SANDBOX,
                tr("Test well"),
                "target",
                tr("Drop a piece, and see what follows"),
            ),
        ):
            place, show = column.top(theme.CONTROL), partial(self.open, one)
            button(ui, place, f"page:{one}", label, show, icon, chosen=one == page, tip=tip)
        column.top(theme.XXS)
        if self.session.stage:
            text = tr("Changes hold for this stage only.")
            ui.p.note(text, column.bottom(theme.lines(2)), theme.MUTED)
        self._build_lists(ui, column)
        self.pages[page].build(ui, body)
