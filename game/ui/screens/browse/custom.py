"""Setting up a game of one's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.engine.board.board import Board
from game.engine.board.grid import grid_of
from game.engine.board.palette import MATCH_COLORS
from game.engine.rules.modes import MODES
from game.formats import limits
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.model.goal_names import kinds_without_use, with_names_from
from game.formats.model.level import LevelDoc
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeSetDoc, to_shapes
from game.formats.problems import BadInputError, Problem
from game.language import tr, trc, trn, with_label
from game.render import theme
from game.render.outlines import shape_picture, specials_of
from game.storage.custom_game import (
    level_for,
    matches_colors,
    set_up_like,
    suits_custom,
    with_color_count,
    with_rules,
    with_suited_colors,
    with_well,
    without_specials,
)
from game.storage.folder import Listed, Opened
from game.storage.opponents import record_key
from game.storage.settings import TALLEST_TOWER, CustomSetup
from game.text.goals import goal_of_kind
from game.text.rules import CLEAR, MODE, side_effects
from game.ui.screens.browse.shape_sets import SetChoice, all_choices, as_shapes, choice_painter
from game.ui.screens.dialogs.file_browser import Browser
from game.ui.screens.dialogs.goal_choice import GoalChoice
from game.ui.screens.dialogs.open_file import open_file
from game.ui.screens.dialogs.questions import TextQuestion, refuse
from game.ui.screens.dialogs.save_file import keep_in_library
from game.ui.screens.dialogs.share import Share
from game.ui.screens.hosting import host_command
from game.ui.screens.screen import Host, Screen
from game.ui.services.change_notices import ChangeNotices
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    choice,
    command_button,
    labelled,
    page,
    problem_line,
    segments,
)
from game.ui.views.cells import Frame, draw_cells, draw_entry_mark, draw_special, draw_well
from game.ui.views.goal_fields import goal_fields, kind_button, limit_fields
from game.ui.views.mode_progress import best_text
from game.ui.views.model_fields import Fields
from game.ui.views.rule_fields import TOWER_RULES, WELL_SIDES, RuleFields
from game.ui.views.thumbnails import draw_tower_picture

_PAGES = {"well": tr("Well and gravity"), "goal": tr("Goal and timing")}
_PRESETS = [
    "levels",
    "classic",
    "pairs",
    "capsules",
    "jewels",
    "sticky",
    "girders",
    "landslide",
    "squeeze",
    "overhead",
    "powder-keg",
    "geode",
]
_LONGEST_HOLD = 2.0
"""Seconds, which is enough for a worker to start."""


class CustomScreen(Screen):
    focus = "shape-sets"
    page = "well"
    doc: LevelDoc | None = None
    _once_read: Do | None = None
    _waited = 0.0

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.setup = host.library.settings.value.custom
        self.choices: list[SetChoice] = []
        self.selected = 0
        self._notices = ChangeNotices()

    def shown(self) -> None:
        before = self.doc
        self.choices = all_choices(self.host)
        sources = [choice.source for choice in self.choices]
        if self.setup.shapes not in sources:
            try:
                path = Path(self.setup.shapes)
                self.choices.insert(0, SetChoice.of_file(self.host, Listed.of(path, path.stat())))
                self.setup = self.setup.changed(shapes=str(path))
            except (OSError, ValueError):
                self.setup = self.setup.changed(shapes="tetrominoes")
        self._change(self.setup)
        if before and self.doc and before.changed(name=self.doc.name) == self.doc:
            self.doc = before

    def _change(self, setup: CustomSetup, refit: bool = False) -> None:
        self.setup = setup
        self.selected = [choice.source for choice in self.choices].index(setup.shapes)
        choice = self.choices[self.selected]
        self.doc = None
        self.problems: list[Problem]
        content = choice.content(first=True)
        self._once_read = None if content else partial(self._change, setup, refit)
        if not isinstance(content, ShapeSetDoc):
            self.problems = content.problems if content else []
            return
        if refit:
            self.setup = with_suited_colors(setup, content)
        self.doc, self.problems = level_for(self.setup, content, choice.name)

    @property
    def holds_input(self) -> bool:
        """A click on Play that follows the pick of a set is meant for that set."""
        return bool(self._once_read) and self._waited < _LONGEST_HOLD

    def update(self, seconds: float) -> None:
        self._waited = self._waited + seconds if self._once_read else 0
        if self._once_read:
            self._once_read()

    def _set(self, field: str, value: Any) -> None:
        self._change(self.setup.changed(**{field: value}))

    def _set_color_count(self, count: int) -> None:
        self._change(with_color_count(self.setup, count))

    def _set_rules(self, rules: RulesDoc) -> None:
        setup = with_rules(self.setup, rules)
        if news := side_effects(rules, setup.rules):
            self.host.tell(news)
        if rules.reactions and not setup.rules.reactions:
            self.host.tell(tr("The specials were made for the other clear rule, and are left out."))
        self._change(setup, refit=setup.rules.clear != self.setup.rules.clear)

    def _pick(self, index: int) -> None:
        self._change(self.setup.changed(shapes=self.choices[index].source), refit=True)

    def _copy_mode(self, name: str) -> None:
        self._change(set_up_like(self.setup, bundled_mode(name or "levels")))

    def _pick_file(self, path: Path) -> None:
        self.setup = self.setup.changed(shapes=str(path))
        self.shown()

    def _edit(self) -> None:
        def edit(opened: Opened) -> None:
            if isinstance(shapes := as_shapes(opened), BadInputError):
                refuse(self.host, shapes)
            else:
                self.host.edit(shapes, opened.version)

        choice = self.choices[self.selected]
        if choice.is_bundled:
            self.host.edit(bundled.shape_set(choice.source))
        else:  # Read again: the file may have changed.
            open_file(self.host, Path(choice.source), edit)

    def play(self) -> None:
        if self.doc:
            self.host.library.settings.update(lambda old: old.changed(custom=self.setup))
            self.host.play(self.doc)

    def build(self, ui: Ui) -> None:
        p = ui.p
        self._notices.follow(ui, self.setup, self.setup.rules)
        bar, body = page(ui, tr("Custom game"))
        kinds, bar = bar.cut_right(360, theme.L)
        segments(
            ui, kinds.inset(0, theme.XS), "mode", MODE, self.setup.mode, partial(self._set, "mode")
        )
        footer, body = body.cut_bottom(theme.TALL, theme.S)
        left, right = body.cut_left(body.w * 0.35, theme.M)
        self._build_sets(ui, left)
        self._build_rules(ui, right)
        row = Stack(footer, theme.S)
        go = row.right(theme.BUTTON_L)
        hosting = host_command(
            self.host, partial(self.host.open_room, self.doc) if self.doc else None
        )
        command_button(ui, row.right(theme.BUTTON_S), hosting)
        self._build_keeping(ui, row)
        note = row.rest.cut_right(theme.M)[1]
        button(
            ui,
            go,
            "play",
            tr("Play"),
            self.play if self.doc else None,
            "play",
            primary=True,
            shortcut="F5",
        )
        if self.problems:
            text, more = str(self.problems[0]), len(self.problems) - 1
            if more:
                text = trn(
                    "{problem} (and {count} more)",
                    "{problem} (and {count} more)",
                    more,
                    problem=text,
                )
            problem_line(p, note, text, self.problems[0].is_error)
        else:
            about = getattr(self.choices[self.selected].content(), "description", "")
            p.text(about, note, theme.MUTED)
        if doc := self.doc:
            key = p.derived(doc, "key", lambda: record_key(doc))
            if best := best_text(self.host.library.records.table(key)):
                text = tr("Your best with these rules: {best}", best=best)
                p.text(text, bar, theme.ACCENT, align=RIGHT)

    def _save(self, doc: LevelDoc, name: str) -> None:
        def kept(path: Path) -> None:
            self.host.tell(tr("Saved in your library as {file}.", file=path.name))

        self.doc = doc = doc.changed(name=name.strip() or doc.name)
        keep_in_library(self.host, doc, kept)

    def _build_keeping(self, ui: Ui, row: Stack) -> None:
        host, doc = self.host, self.doc

        def with_level(use: Callable[[LevelDoc], object]) -> Do | None:
            return partial(use, doc) if doc else None

        def ask_name(level: LevelDoc) -> None:
            host.push(
                TextQuestion(host, tr("Save as a level"), level.name, partial(self._save, level))
            )

        share = with_level(lambda level: host.push(Share(host, level)))
        for command in (
            Command("share", tr("Share"), share, "share", "Ctrl+E", tr("Share this game")),
            Command(
                "save",
                tr("Save"),
                with_level(ask_name),
                "save",
                "Ctrl+S",
                tr("Keep it in your library, as a level"),
            ),
            Command(
                "more",
                tr("Editor"),
                with_level(host.edit),
                "brush",
                "",
                tr("Open it in the editor, for more rules"),
            ),
        ):
            command_button(ui, row.right(theme.BUTTON_S), command)

    def _build_goal(self, ui: Ui, column: Stack) -> None:
        setup = self.setup
        if not MODES[setup.mode].has_opponent:
            caption(ui.p, column.top(theme.CAPTION), tr("Goal"))

            def set_kind(kind: str) -> None:
                self._set("goal", with_names_from(setup.rules, goal_of_kind(setup.goal, kind)))

            def choose() -> None:
                kind, hidden = setup.goal.kind, kinds_without_use(setup.rules)
                self.host.push(GoalChoice(self.host, kind, suits_custom, set_kind, hidden))

            kind_button(ui, column.top(theme.CONTROL), setup.goal, setup.rules, choose)
            level = self.doc or LevelDoc(rules=setup.rules)
            goal_fields(ui, column, setup.goal, level, partial(self._set, "goal"))
        caption(ui.p, column.top(theme.CAPTION), tr("Limits"))
        limit_fields(ui, column, setup.limits, partial(self._set, "limits"))

    def _build_sets(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.S)
        caption(ui.p, column.top(theme.CAPTION), tr("Shapes"))
        edit, other = column.bottom(theme.CONTROL).columns(2, theme.S)
        draw = choice_painter(ui.p, self.choices)
        items = ItemList("shape-sets", len(self.choices), self.selected, self._pick, draw, 108, 3)
        items.open, items.gap = lambda _: self.play(), theme.S
        items.build(ui, column.rest)
        is_damaged = isinstance(self.choices[self.selected].content(), BadInputError)
        button(
            ui,
            edit,
            "edit-these-shapes",
            tr("Edit these shapes"),
            None if is_damaged else self._edit,
            "brush",
        )

        def browse() -> None:
            folder = self.host.library.root / "shapes"
            self.host.push(Browser(self.host, tr("Open a shape set"), folder, self._pick_file))

        button(ui, other, "from-a-file", tr("From a file"), browse, "folder")

    def _build_rules(self, ui: Ui, box: Box) -> None:
        p, setup = ui.p, self.setup
        fields = RuleFields(ui, setup.rules, self._set_rules)
        has_grid = MODES[setup.mode].has_grid
        if has_grid:
            pages, box = box.cut_top(theme.COMPACT, theme.S)
            segments(ui, pages, "page", _PAGES, self.page, partial(setattr, self, "page"))
        halves = box.columns(2, theme.S)
        for half in halves:
            p.panel(half)
        first, second = (Stack(half.inset(theme.ROOMY, theme.S), theme.SNUG) for half in halves)
        if not has_grid:
            self._build_tower(ui, fields, first, second.rest)
        elif self.page == "goal":
            self._build_goal(ui, first)
            caption(p, second.top(theme.CAPTION), tr("Pieces and timing"))
            fields.handling(second)
            fields.delays(second)
            fields.number(
                second,
                tr("Speeds up after"),
                "rows_per_level",
                0,
                limits.COUNT,
                trc("speeds up", "Never"),
                counted=CLEAR[setup.rules.clear].clears.counted,
            )
        else:
            self._build_well(ui, fields, first, second)

    def _build_well(self, ui: Ui, fields: RuleFields, first: Stack, second: Stack) -> None:
        p, setup = ui.p, self.setup
        caption(p, first.top(theme.CAPTION), tr("Well and speed"))
        well = Fields(ui, setup.well, lambda new: self._change(with_well(setup, new)))
        for field, label, most in WELL_SIDES:
            well.number(first, label, field, limits.WELL_LEAST, most)
        fields.number(first, trc("of the fall", "Speed"), "start_level", 0, 20, zero=tr("No fall"))
        presets = {name: bundled_mode(name).name for name in _PRESETS}
        same = (name for name in presets if bundled_mode(name).rules == setup.rules)
        if not (preset := next(same, "")):
            presets[""] = trc("rules", "Your own")
        place = labelled(p, first.top(theme.ROW), tr("Rules from"))
        choice(ui, place, "set-up-like", presets, preset, self._copy_mode)
        if setup.rules.specials:
            self._build_specials(ui, first.top(theme.ROW))
        self._draw_well(ui, first.rest.inset(0, theme.XS))
        caption(p, second.top(theme.CAPTION), tr("What falls, and what clears"))
        second = Stack(second.rest, theme.XS)
        fields.gravity(second)
        fields.clears(second)
        if p.derived(setup, "by-colour", lambda: matches_colors(setup)):
            colors = len(setup.rules.palette) if setup.random_colors else 1
            place = labelled(p, second.top(theme.ROW), tr("Colours"))
            at_random = trn("{count} at random", "{count} at random", colors)
            shown = at_random if setup.random_colors else trc("colours of the shapes", "As drawn")
            change, most = self._set_color_count, len(MATCH_COLORS)
            number_field(ui, place, "colours", tr("Colours"), colors, change, 1, most, shown=shown)

    def _build_specials(self, ui: Ui, row: Box) -> None:
        remove, row = labelled(ui.p, row, tr("Specials")).cut_right(theme.ROW, theme.XS)
        shown = zip(self.setup.rules.specials, row.columns(4), strict=False)
        for number, (special, slot) in enumerate(shown):
            draw_special(ui.p, special.value, slot.inset(theme.XXS))
            tip = special.name
            if special.note:
                tip = with_label(special.name, special.note)
            ui.add(Control(f"special:{number}", slot, tip=tip, focusable=False))
        plain = partial(self._change, without_specials(self.setup))
        button(ui, remove, "no-specials", tr("Play without specials"), plain, "bin")

    def _build_tower(self, ui: Ui, fields: RuleFields, column: Stack, picture: Box) -> None:
        p, setup = ui.p, self.setup
        caption(p, column.top(theme.CAPTION), tr("Tower"))
        tower = Fields(ui, setup, self._change)
        tower.number(
            column,
            tr("Goal height"),
            "tower_height",
            0,
            TALLEST_TOWER,
            trc("goal height", "Endless"),
        )
        tower.number(column, tr("Base width"), "tower_base", 1, limits.WELL_WIDTH)
        fields.number(column, trc("of the fall", "Speed"), "start_level", 0, 20, zero=tr("No fall"))
        p.paragraph(TOWER_RULES, column.rest.inset(0, theme.M), size=theme.SMALL)
        if doc := self.doc:
            draw_tower_picture(p, doc, picture)

    def _draw_well(self, ui: Ui, box: Box) -> None:
        """The well, with the widest shape above it for scale."""
        p, well, content = ui.p, self.setup.well, self.choices[self.selected].content()
        picture = Board.empty(1, 1)
        if isinstance(content, ShapeSetDoc):
            widest = p.derived(
                content, "widest", lambda: max(to_shapes(content), key=lambda s: s.size)
            )
            picture = shape_picture(widest, specials=specials_of(self.doc) if self.doc else ())
        across, high = picture.grid.width, picture.grid.height
        columns = max(well.width, across)
        frame = Frame.fitting(p, box.inset(theme.XS), columns, well.height + high, theme.CELL_L)
        inside = frame.moved((columns - well.width) // 2, 0)
        draw_well(p, inside, well.width, well.height)
        draw_entry_mark(p, inside, grid_of(well.width, well.height), self.setup.rules.entry_at)
        draw_cells(p, picture, "piece", frame.moved((columns - across) // 2, well.height))
