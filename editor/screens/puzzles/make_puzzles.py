"""Making a pack of puzzles from a set or a level."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from editor.model.pack.measures import PuzzleMeasure
from editor.model.pack.orders import choices_for
from editor.model.pack.workshop import Place, Places, Workshop, sentence
from editor.model.recovery import Backup, Work
from editor.screens.parts.pack_proofs import PackProver
from editor.screens.puzzles.chosen_puzzle import ChosenPuzzle
from editor.screens.puzzles.curve import build_curve, ink_for
from editor.screens.puzzles.order_form import OrderForm
from editor.screens.puzzles.pictures import draw_name, draw_puzzle
from editor.screens.puzzles.wishes import looking_for
from game.formats.documents import write_json
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import set_of
from game.jobs.task import Failure, in_worker
from game.language import altered, decimal, joined, tr, trn
from game.puzzles.templates import Source
from game.render import theme
from game.session.options import PlaceInPack, PlayOptions
from game.storage.versioned import write_elsewhere
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.screen import Host, Screen
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.surfaces import page_ground
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, empty_state, problem_line, work_bar
from game.ui.views.cells import draw_special
from game.ui.views.thumbnails import draw_set

_SIDE, _CURVE = 320, 96
_FEW = 6
"""So many puzzles get larger cards."""
_MOST_SPECIALS = 12
_LOOK_EVERY = 0.05
_STILL_TO_COME = tr(
    "This one is still to come. Puzzles with the same number of pieces appear together, the "
    "easiest first."
)
_INTRODUCTION = tr(
    "The puzzles are made from these shapes and their rules. Each is proven and has one idea. "
    "The first ones teach, and the last ones test."
)


class MakePuzzles(Screen):
    """`use` gets the pack, by a button with that `label`. Its puzzles will join `levels`."""

    focus = "make"

    def __init__(
        self,
        host: Host,
        source: Source,
        label: str,
        use: Callable[[PackDoc], object],
        levels: Sequence[LevelDoc] = (),
    ) -> None:
        super().__init__(host)
        self._shapes = set_of(source) if isinstance(source, LevelDoc) else source
        self._label, self._use = label, use
        self.workshop, self.form = Workshop(source, host.warn, levels), OrderForm()
        self._chosen = ChosenPuzzle(host, self.workshop, self._play)
        self._wants_settings = False
        self._backup = Backup(host.library.root / "recovery")
        self._backed_up: Places = self.workshop.history.state
        task = in_worker(partial(choices_for, source))
        self._opening = Pending(host.ui, task, self.form.offer, self._refuse)
        self._is_open = False
        host.ui.drop_good_news()
        self.keep_up()

    def _refuse(self, error: Failure) -> None:
        self.workshop.problem = sentence(error)

    @property
    def holds_input(self) -> bool:
        return not (self._is_open or self._opening.is_noticed)

    def keep_up(self) -> None:
        if not self._is_open and self._opening.poll():
            self._is_open = True
            self._opening.deliver()
        if self.workshop.is_busy:
            self.workshop.keep_up()
            self.host.ui.animate(_LOOK_EVERY)
            self._keep_focus()
        if self.workshop.history.state is not self._backed_up:
            self._back_up()

    def _back_up(self) -> "Future[None]":
        """After a crash the puzzles are offered back as a pack."""
        workshop, self._backed_up = self.workshop, self.workshop.history.state
        return self._backup.keep(Work(workshop.pack)) if workshop.puzzles else self._backup.forget()

    def _keep_focus(self) -> None:
        """Make others and Stop take turns in one place, and the list may have gone."""
        is_empty = not self.workshop.places
        if not self.workshop.is_making and (is_empty or self.focus == "stop"):
            self.focus = "make" if is_empty else "puzzles"

    def removed(self) -> None:
        self._opening.task.cancel()
        self._chosen.hide_solution()
        self.workshop.close()
        self._backup.forget()
        self._backup.release()

    def rescue(self) -> Path | None:
        if not self.workshop.puzzles:
            return None
        if self._back_up().exception():
            return write_elsewhere(write_json(self.workshop.pack), ".json")
        return self._backup.file

    def before_leaving(self, leave: Do) -> None:
        if not (self.workshop.puzzles or self.workshop.progress[0]):
            leave()
            return
        text = tr("They are not saved anywhere yet.")
        use, discard = (
            Answer("use", self._label, self._hand_over),
            Answer("discard", tr("Discard"), leave),
        )
        self.host.push(Question(self.host, tr("Keep these puzzles?"), text, use, discard, CANCEL))

    def back(self) -> None:
        if self._wants_settings and self.workshop.places:
            self._wants_settings, self.focus = False, "puzzles"
        else:
            self.before_leaving(self.close)

    def _hand_over(self) -> None:
        self.close()
        self._use(self.workshop.pack)
        # A pack's editor would take seconds for each to find the same again.
        if isinstance(prover := getattr(self.host.screens[-1], "prover", None), PackProver):
            for one in self.workshop.puzzles:
                prover.note_measure(
                    one.doc, PuzzleMeasure(one.rating, one.solutions, one.is_counted)
                )

    def _make(self) -> None:
        last = self.workshop.order
        if last and last.seed == self.form.order.seed:  # It might give the same puzzles.
            self.form.next_seed()
        self.workshop.make(self.form.order)
        self._wants_settings, self.focus = False, "puzzles"

    def _stop(self) -> None:
        self.workshop.stop()
        self._keep_focus()

    def _play(self, place: Place) -> None:
        """Puzzles may have come or changed since `place` was read."""
        made = {one.key: (one, puzzle) for one in self.workshop.places if (puzzle := one.puzzle)}
        if place.key not in made:
            return
        self.workshop.chosen, keys = place.key, list(made)
        number = keys.index(place.key) + 1
        following = partial(self._play, made[keys[number]][0]) if keys[number:] else None
        in_pack = PlaceInPack(self.workshop.pack.name, number, len(keys), following)
        self.host.play(made[place.key][1].doc, PlayOptions(is_test=True, place=in_pack))

    def _toggle_settings(self) -> None:
        self._wants_settings = not self._wants_settings

    def _build_make(self, ui: Ui, box: Box, places: Sequence[Place]) -> None:
        label, tip = trn("Make {count} puzzle", "Make {count} puzzles", self.form.order.levels), ""
        if places:
            label, tip = tr("Make others"), tr("Replace all but those that you keep")
        make = self._make if self.form.choices and not self.workshop.is_making else None
        is_main = self._wants_settings or not places
        button(ui, box, "make", label, make, "spark", shortcut="M", tip=tip, primary=is_main)

    def _build_bar(self, ui: Ui, box: Box, places: Sequence[Place]) -> None:
        p, workshop, bar = ui.p, self.workshop, Stack(box, theme.S)
        history, is_making = workshop.history, workshop.is_making
        button(ui, bar.left(theme.BAR), "back", tr("Back"), self.back, "back", tip=tr("Back (Esc)"))
        p.text(
            tr("Make puzzles"),
            bar.left(theme.BUTTON_L).inset(theme.XS, 0),
            size=theme.LARGE,
            bold=True,
        )
        if not (places or is_making or history.undo_label or history.redo_label):
            return
        wide = p.width_of(self._label, theme.BODY, bold=True) + theme.BAR + theme.M
        use, make = bar.right(max(theme.FIELD_L, wide)), bar.right(theme.FIELD_M)
        settings, redo, undo = map(bar.right, (theme.BUTTON_M, theme.BAR, theme.BAR))
        if is_making:
            made, asked = workshop.progress
            status, room = bar.rest.inset(theme.M, 0).cut_right(theme.BUTTON_S, theme.S)
            text = tr("{made} of {asked} made", made=made, asked=asked) if asked else ""
            p.text(text, status, theme.MUTED, theme.SMALL)
            work_bar(ui, room, made / asked if made else None)
        undone, redone = history.undo_label, history.redo_label
        for place, id, name, key, edit, do in (
            (
                undo,
                "undo",
                tr("Undo"),
                "Ctrl+Z",
                undone and tr("Undo: {edit}", edit=undone),
                workshop.undo,
            ),
            (
                redo,
                "redo",
                tr("Redo"),
                "Ctrl+Y",
                redone and tr("Redo: {edit}", edit=redone),
                workshop.redo,
            ),
        ):
            button(ui, place, id, name, do if edit else None, id, shortcut=key, tip=edit or name)
        ui.shortcuts["Ctrl+Shift+Z"] = ui.shortcuts["Ctrl+Y"]
        if places:
            toggle, is_open = self._toggle_settings, self._wants_settings
            button(
                ui,
                settings,
                "settings",
                tr("Settings"),
                toggle,
                "sliders",
                shortcut="O",
                chosen=is_open,
            )
        if is_making:
            tip = tr("Keep those made so far")
            button(ui, make, "stop", tr("Stop"), self._stop, "close", shortcut="M", tip=tip)
        elif places:
            self._build_make(ui, make, places)
        if places:
            take = self._hand_over if workshop.puzzles or workshop.progress[0] else None
            is_main = not (is_making or self._wants_settings)
            button(
                ui,
                use,
                "use",
                self._label,
                take,
                "tick",
                shortcut="Ctrl+Enter",
                primary=is_main,
            )

    def _draw_card(self, p: Painter, places: Sequence[Place], index: int, box: Box) -> None:
        place, workshop = places[index], self.workshop
        foot, picture = box.inset(theme.S, theme.SNUG).cut_bottom(theme.TEXT_LINE, theme.XXS)
        if not (puzzle := place.puzzle):
            pieces = trn("{count} piece", "{count} pieces", place.brief.pieces)
            p.text(pieces, picture, theme.FAINT, theme.SMALL, CENTRE)
            p.text(joined(".", (str(index + 1), "")), foot, theme.FAINT, theme.SMALL)
            return
        draw_puzzle(p, puzzle.doc, picture)
        figure, name = foot.cut_right(theme.TITLE_LINE, theme.XXS)
        rated = puzzle.rating.difficulty
        p.text(decimal(rated, ""), figure, ink_for(rated), theme.SMALL, RIGHT, bold=True)
        draw_name(p, joined(". ", (str(index + 1), puzzle.doc.name)), name, theme.SMALL)
        wish = workshop.wish_for(place)
        if wish is not None or workshop.is_awaited(place):
            p.rect(box.inset(theme.OUTLINE), theme.faded(theme.PANEL, 0.8), theme.RADIUS)
            text = "" if wish is None else looking_for(wish)
            p.text(text, picture, size=theme.SMALL, align=CENTRE)
        if place.is_kept:
            badge = Box(box.x + theme.SNUG, box.y + theme.SNUG, theme.L, theme.L)
            p.rect(badge, theme.ACCENT, theme.ROUND)
            p.icon("heart", badge.cx, badge.cy, theme.GROUND, theme.ICON_S)

    def _build_pack(self, ui: Ui, column: Stack, places: Sequence[Place], at: int) -> None:
        p, workshop = ui.p, self.workshop

        def choose(index: int) -> None:
            workshop.chosen, self._wants_settings = places[index].key, False

        panel = column.bottom(_CURVE)
        across, down = (3, 2) if len(places) <= _FEW else (4, 3)
        # Where there are more, a part of the next row shows that the list goes on.
        rows = down + 0.2 * (len(places) > across * down)
        height = (column.rest.h - theme.S * (down - 1)) // rows
        draw = partial(self._draw_card, p, places)
        cards = ItemList("puzzles", len(places), at, choose, draw, height, across, gap=theme.S)
        cards.open = lambda index: self._play(places[index])
        cards.build(ui, column.rest)
        p.panel(panel)
        side, plot = panel.inset(theme.ROOMY, theme.S).cut_left(theme.BUTTON_S - theme.M)
        lines = p.lines_of(altered(tr("Simulated difficulty"), str.upper), side.w, theme.FINE, 3)
        for words, line in zip(lines, side.rows(5), strict=False):
            caption(p, line, words)
        if not (workshop.is_making or workshop.is_rising):
            place = side.cut_bottom(theme.COMPACT)[0]._replace(w=2 * theme.BAR)
            button(ui, place, "sort", tr("Sort"), workshop.sort, tip=tr("Put the easiest first"))
        figures = [
            puzzle.rating.difficulty
            if (puzzle := one.puzzle) and not workshop.is_awaited(one)
            else None
            for one in places
        ]
        build_curve(ui, plot, figures, at, choose)

    def _draw_introduction(self, p: Painter, box: Box) -> None:
        p.panel(box)
        text, picture = box.centred(theme.DIALOG_M, 380).cut_bottom(100, theme.L)
        if specials := self.form.choices.specials[:_MOST_SPECIALS] if self.form.choices else ():
            row, picture = picture.cut_bottom(theme.BAR, theme.S)
            slots = row.centred(theme.TALL * len(specials), row.h).columns(len(specials), theme.S)
            for special, slot in zip(specials, slots, strict=True):
                draw_special(p, special, slot)
        draw_set(p, self._shapes, picture, 30, theme.CELL_L)
        empty_state(p, text, _INTRODUCTION)

    def build(self, ui: Ui) -> None:
        p, workshop, places = ui.p, self.workshop, self.workshop.places
        page_ground(p)
        page = Stack(p.canvas.inset(theme.M, theme.ROOMY), theme.ROOMY)
        self._build_bar(ui, page.top(theme.BAR), places)
        side, main = page.rest.cut_right(_SIDE, theme.M)
        column, keys = Stack(main, theme.S), [place.key for place in places]
        if workshop.problem:
            line = column.top(theme.TALL + theme.S)
            p.panel(line)
            problem_line(p, line.inset(theme.ROOMY, theme.SNUG), workshop.problem, is_error=False)
        if places:
            at = keys.index(workshop.chosen) if workshop.chosen in keys else 0
            workshop.chosen = keys[at]
            self._build_pack(ui, column, places, at)
        else:
            self._draw_introduction(p, column.rest)
        if self._wants_settings or not places:
            if not places:
                place, side = side.cut_bottom(theme.TALL, theme.S)
            self.form.build(ui, side)
            if not places:
                self._build_make(ui, place, places)
        elif puzzle := places[at].puzzle:
            self._chosen.build(ui, side, places[at], puzzle)
        else:
            empty_state(p, side, _STILL_TO_COME)
