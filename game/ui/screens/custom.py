"""Setting up a game of one's own."""

from functools import partial
from pathlib import Path
from typing import Any

from game.engine.board import Board
from game.formats import limits
from game.formats.building import complete_level, play_key, to_level
from game.formats.level_checks import level_problems
from game.formats.level_doc import LevelDoc
from game.formats.problems import BadInputError, Problem
from game.formats.shape_set import to_shapes
from game.library.settings import CustomSetup
from game.render import theme
from game.render.outlines import shape_picture
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.cells import Frame, draw_cells, draw_well
from game.ui.fields import number_field
from game.ui.lists import Items
from game.ui.painter import RIGHT
from game.ui.screen import Screen
from game.ui.screens.browser import Browser
from game.ui.screens.play import PlayScreen
from game.ui.screens.scores import best_text
from game.ui.screens.set_picker import SetChoice, all_choices, drawer
from game.ui.ui import Ui
from game.ui.widgets import button, caption, labelled, page, problem_line


class CustomScreen(Screen):
    focus = "Shape sets"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.setup = app.library.settings.value.custom
        self.choices: list[SetChoice] = []
        self.selected = 0

    def shown(self) -> None:
        self.choices = all_choices(self.app.library)
        sources = [choice.source for choice in self.choices]
        if self.setup.shapes not in sources:
            if Path(self.setup.shapes).is_file():
                self.choices.insert(0, SetChoice(self.setup.shapes))
            else:
                self.setup = self.setup.changed(shapes="tetrominoes")
        self._change(self.setup)

    def _change(self, setup: CustomSetup) -> None:
        self.setup = setup
        self.selected = [choice.source for choice in self.choices].index(setup.shapes)
        choice = self.choices[self.selected]
        self.doc: LevelDoc | None = None
        self.problems: list[Problem]
        if isinstance(choice.content, BadInputError):
            self.problems = choice.content.problems
            return
        well = setup.well
        name = f"{choice.name}, {well.width}×{well.height}"
        doc = LevelDoc(name=name, shapes=choice.content, well=well, rules=setup.rules)
        found = sorted(level_problems(doc), key=lambda problem: not problem.is_error)
        self.problems = [problem._replace(place=()) for problem in found]
        if not any(problem.is_error for problem in found):
            self.doc = complete_level(doc)

    def _set(self, part: str, field: str, value: Any) -> None:
        self._change(
            self.setup.changed(**{part: getattr(self.setup, part).changed(**{field: value})})
        )

    def _pick(self, index: int) -> None:
        self._change(self.setup.changed(shapes=self.choices[index].source))

    def _pick_file(self, path: Path) -> None:
        self.setup = self.setup.changed(shapes=str(path))
        self.shown()

    def play(self) -> None:
        if self.doc:
            self.app.library.settings.update(lambda old: old.changed(custom=self.setup))
            self.app.push(PlayScreen(self.app, self.doc))

    def build(self, ui: Ui) -> None:
        p = ui.p
        bar, body = page(ui, "Custom game")
        footer, body = body.cut_bottom(52, theme.M)
        left, right = body.cut_left(body.w * 0.4, theme.L)
        self._build_sets(ui, left)
        self._build_rules(ui, right)
        go, note = footer.cut_right(220, theme.L)
        button(ui, go, "Play", self.play if self.doc else None, "play", primary=True, shortcut="F5")
        if self.problems:
            more = f" (and {len(self.problems) - 1} more)" if len(self.problems) > 1 else ""
            problem_line(p, note, f"{self.problems[0]}{more}", self.problems[0].is_error)
        else:
            about = getattr(self.choices[self.selected].content, "description", "")
            p.text(about, note, theme.MUTED)
        if doc := self.doc:
            key = p.derived(doc, "key", lambda: play_key(to_level(doc)))
            if best := best_text(self.app.library.scores.value.tables.get(key)):
                p.text(f"Best with this set-up: {best}", bar, theme.ACCENT, align=RIGHT)

    def _build_sets(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.S)
        caption(ui.p, column.top(20), "Shapes")
        edit, other = column.bottom(theme.CONTROL).columns(2, theme.S)
        draw = drawer(ui.p, self.choices)
        items = Items("Shape sets", len(self.choices), self.selected, self._pick, draw, 112, 3)
        items.open, items.gap = lambda _: self.play(), theme.S
        items.build(ui, column.rest)
        choice = self.choices[self.selected]
        content, path = choice.content, None if choice.is_bundled else Path(choice.source)
        do = None if isinstance(content, BadInputError) else partial(self.app.edit, content, path)
        button(ui, edit, "Edit these shapes", do, "brush")

        def browse() -> None:
            folder = self.app.library.root / "shapes"
            self.app.push(Browser(self.app, "Open a shape set", folder, self._pick_file))

        button(ui, other, "From a file", browse, "folder")

    def _build_rules(self, ui: Ui, box: Box) -> None:
        p, well, rules = ui.p, self.setup.well, self.setup.rules
        fields, picture = box.cut_left(300, theme.L)
        column = Stack(fields, theme.S)
        caption(p, column.top(20), "Well and speed")
        for label, most in (("Width", limits.WELL_WIDTH), ("Height", limits.WELL_HEIGHT)):
            place, field = labelled(p, column.top(theme.CONTROL), label), label.lower()
            change = partial(self._set, "well", field)
            number_field(ui, place, label, getattr(well, field), change, limits.WELL_LEAST, most)
        place = labelled(p, column.top(theme.CONTROL), "Speed")
        change, shown = (
            partial(self._set, "rules", "start_level"),
            "" if rules.start_level else "No fall",
        )
        number_field(ui, place, "Speed", rules.start_level, change, 0, 20, shown=shown)
        self._draw_well(ui, picture)

    def _draw_well(self, ui: Ui, box: Box) -> None:
        """The well, with the widest shape above it for scale."""
        p, well, content = ui.p, self.setup.well, self.choices[self.selected].content
        picture = Board.empty(1, 1)
        if not isinstance(content, BadInputError):
            picture = p.derived(
                content,
                "widest",
                lambda: shape_picture(max(to_shapes(content), key=lambda s: s.size)),
            )
        across, high = picture.grid.width, picture.grid.height
        columns = max(well.width, across)
        frame = Frame.fitting(p, box.inset(4), columns, well.height + high, 30)
        draw_well(p, frame.moved((columns - well.width) // 2, 0), well.width, well.height)
        draw_cells(p, picture, "piece", frame.moved((columns - across) // 2, well.height))
