"""Building a level's fixed queue."""

from dataclasses import replace
from functools import partial
from math import ceil

from editor.model.drafts import reordered, shapes_in, spliced
from editor.model.queue_specials import shortest
from editor.screens.goal.offer_dialogs import FindQueue
from editor.screens.goal.prover import ProverPart
from editor.screens.goal.queue_specials import QueueSpecials
from editor.screens.parts.folds import keys_only
from editor.screens.parts.queued_pieces import entry_picture, shape_of
from editor.screens.parts.special_brushes import specials_in
from game.formats import limits
from game.formats.model.level import QueueEntry, entry_of
from game.formats.play.stage_runs import draws_lots
from game.language import tr, trc, trn
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import ItemList, plain_list
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_button, command_row
from game.ui.views.cells import draw_centred

_NO_QUEUE = tr(
    "Until you click some, the pieces come at random. With a list of your own, the level is a "
    "puzzle."
)
_COLUMNS = 4
Queue = tuple[str | QueueEntry, ...]


class QueueEditor(ProverPart):
    selected = 0

    def find(self) -> None:
        session, prover = self.session, self._prover
        if session.stages and not session.stage:  # A queue is always one stage's.
            endless = (n for n, stage in enumerate(session.stages) if stage.queue is None)
            session.select_stage(next(endless, 0))
        if not all(goal.traits.can_be_met for goal in self.level.conditions):
            self.host.warn(tr("No pieces can be looked for: choose a goal first."))
            return
        subject = prover.checked_subject(tr("This cannot be given pieces yet"), gets_queue=True)
        if not subject or prover.asks_for_a_board(subject):
            return
        *earlier, own = subject.level.parts
        if subject.level.seed is None and any(
            map(draws_lots, (*earlier, replace(own, queue=None)))
        ):
            prover.fix_seed()
            subject = session.subject(gets_queue=True)
        if subject and not prover.asks_for_a_board(subject):
            self.host.push(FindQueue(prover, subject))

    def _store(self, queue: Queue, select: int) -> None:
        self.session.set_fields(tr("Pieces"), queue=queue or None)
        self.selected = select

    def _append(self, index: int) -> None:
        queue, doc = self.level.queue or (), shapes_in(self.session.draft).shapes[index]
        if len(queue) >= limits.QUEUE:
            self.host.warn(
                trn(
                    "The list holds at most {count} piece.",
                    "The list holds at most {count} pieces.",
                    limits.QUEUE,
                )
            )
        elif self.session.engine_shape(doc):
            self._store((*queue, doc.name), len(queue))

    def _append_each(self) -> None:
        queue, docs = self.level.queue or (), shapes_in(self.session.draft).shapes
        names = (doc.name for doc in docs if self.session.engine_shape(doc))
        self._store((*queue, *names)[: limits.QUEUE], len(queue))

    def _build_shortcuts(self, ui: Ui, each: Box) -> None:
        if self.level.mode_traits.is_provable:
            label, find = tr("Find pieces that win"), each
            if not self.is_calm:
                label, (each, find) = tr("Find pieces"), each.cut_left(theme.BUTTON_S, theme.SNUG)
            tip = tr("Let the computer look for a list of pieces that wins this board")
            button(ui, find, "find-a-queue", label, self.find, "spark", shortcut="Q", tip=tip)
            if self.is_calm:
                return
        button(
            ui,
            each,
            "one-of-each",
            tr("One of each"),
            self._append_each,
            tip=tr("Give every shape"),
        )

    def build(self, ui: Ui, box: Box) -> None:
        p, column = ui.p, Stack(box, theme.SNUG)
        docs, queue = shapes_in(self.session.draft).shapes, self.level.queue or ()
        self.selected = at = max(0, min(self.selected, len(queue) - 1))
        caption(p, column.top(theme.CAPTION), tr("Click pieces to give, in order"))
        draw_shape = self.shape_drawer(ui)
        offer = plain_list(ui, "shapes-to-queue", len(docs), draw_shape, theme.ITEM, _COLUMNS)
        offer.open, offer.click_opens = self._append, True
        offer.build(
            ui,
            column.top(min(140, ceil(len(docs) / _COLUMNS) * (theme.ITEM + theme.XS) - theme.XS)),
        )
        self._build_shortcuts(ui, column.top(theme.CONTROL))
        if not queue:
            p.paragraph(_NO_QUEUE, column.rest.inset(0, theme.XS), size=theme.SMALL)
            return
        bar = Stack(column.top(theme.BUTTON).inset(0, theme.XS), theme.XS)
        buttons = bar.right(4 * theme.CONTROL + 3 * theme.XS)
        caption(p, bar.rest, trn("{count} piece", "{count} pieces", len(queue)))

        spares = self._prover.search.spares if self._prover.search else None
        spare = spares.unplayed or spares.removable if spares else ()

        def move(index: int, target: int) -> None:
            self._store(reordered(queue, index, target), target)

        def draw(index: int, slot: Box) -> None:
            entry = entry_of(queue[index])
            p.text(
                str(index + 1),
                slot.inset(theme.XS, theme.XXS).cut_top(theme.M)[0],
                theme.MUTED,
                theme.TINY,
            )
            if index in spare:
                p.icon(
                    "warning",
                    slot.right - theme.ROOMY,
                    slot.y + theme.ROOMY,
                    theme.WARNING,
                    theme.ICON_S,
                )
            if shape := shape_of(self, entry):
                picture = entry_picture(self.level, entry, shape)
                draw_centred(p, picture, slot.inset(theme.S), theme.CELL_M)

        earlier = partial(move, at, at - 1) if at else None
        later = partial(move, at, at + 1) if at + 1 < len(queue) else None
        remove, empty = partial(self._store, spliced(queue, at, 1), at), partial(self._store, (), 0)
        commands = (
            Command(
                "earlier", trc("in the list of pieces", "Earlier"), earlier, "left", "Ctrl+Left"
            ),
            Command("later", trc("in the list of pieces", "Later"), later, "right", "Ctrl+Right"),
            Command(
                "remove-this-piece", tr("Remove this piece"), remove, "minus", shortcut="Delete"
            ),
            Command("empty-the-queue", tr("Remove all the pieces"), empty, "bin", "Shift+Delete"),
        )
        if self.is_calm:  # The pieces can be dragged.
            keys_only(ui, commands)
            command_button(ui, buttons, commands[2]._replace(label=tr("Remove")))
        else:
            command_row(ui, buttons, commands, theme.XS)
        shape = shape_of(self, entry_of(queue[at]))
        paint = (
            (lambda n: self.host.push(QueueSpecials(self, n))) if specials_in(self.level) else None
        )
        if paint:
            label, slot = (
                tr("Put a special on piece {number}", number=at + 1),
                column.top(theme.CONTROL),
            )
            button(ui, slot, "piece-specials", label, partial(paint, at), "brush", shortcut="S")
        if shape and None in shape.colors:
            self._build_colors(ui, column, queue, shape.colors.count(None))
        select = partial(setattr, self, "selected")
        items = ItemList("queue", len(queue), at, select, draw, theme.ITEM, _COLUMNS)
        items.open, items.move, items.tip = paint, move, tr("Drag to reorder")
        items.build(ui, column.rest)

    def _build_colors(self, ui: Ui, column: Stack, queue: Queue, count: int) -> None:
        entry, palette, at = entry_of(queue[self.selected]), self.level.rules.palette, self.selected

        def put(colors: tuple[str, ...]) -> None:
            self._store(spliced(queue, at, 1, shortest(entry.changed(colors=colors))), at)

        def next_color(index: int) -> None:
            colors = entry.colors + (palette[0],) * (count - len(entry.colors))
            known = index < len(entry.colors) and colors[index] in palette
            following = palette.index(colors[index]) + 1 if known else 0
            put(spliced(colors, index, 1, palette[following % len(palette)]))

        def draw(index: int, slot: Box) -> None:
            if index < len(entry.colors):
                ui.p.rect(slot.inset(theme.XS), entry.colors[index], theme.SMALL_RADIUS)
            else:
                ui.p.text("?", slot, theme.MUTED, align=CENTRE, bold=True)

        reset, row = column.bottom(theme.CONTROL).cut_right(100, theme.S)
        caption(ui.p, column.bottom(theme.CAPTION), tr("Click to pick its colours"))
        cells = plain_list(ui, "wild-cells", count, draw, theme.CONTROL, _COLUMNS)
        cells.open, cells.click_opens = next_color, True
        cells.build(ui, row)
        button(ui, reset, "at-random", tr("At random"), partial(put, ()) if entry.colors else None)
