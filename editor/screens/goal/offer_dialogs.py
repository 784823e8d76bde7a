"""Find a queue, and Make it unique: the prover's offers, to look at and to take."""

from functools import partial

from editor.model.puzzle.offers import Offer, OfferSearch
from editor.model.puzzle.queue_search import QueueSearch, last_queue
from editor.model.puzzle.subject import Subject
from editor.model.puzzle.uniqueness import UniquenessSearch
from editor.model.rules.first_queue import UNTIMED_NEWS
from editor.screens.goal.prover import Prover
from game.engine.board.board import Board
from game.engine.board.specials import PLAIN
from game.engine.play.play import Play
from game.formats import limits
from game.formats.building import to_level
from game.formats.model.stages import stage_as_level
from game.jobs.job import Job
from game.language import as_a_sentence, joined, sentences, tr, trc, trn, with_label
from game.render import theme
from game.render.outlines import queue_pictures
from game.search.movegen.line_inputs import Placement
from game.search.prover.solution_count import Findings
from game.search.prover.solutions import plays_through
from game.text import difficulty, proofs
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, empty_state, labelled, work_bar
from game.ui.views.cells import draw_area, draw_gallery
from game.ui.views.solution_view import draw_additions, draw_moves, in_one_picture, rows_for
from game.ui.views.tiling_view import draw_position

_ITEM_HEIGHT = 78
_PIECES_SHOWN = 24


class _OfferDialog(Dialog):
    focus = "offers"
    title = about = nothing = ""

    def __init__(self, prover: Prover, subject: Subject) -> None:
        super().__init__(prover.host)
        self._session, self._prover, self._subject = prover.session, prover, subject
        self.doc = subject.doc
        self._job: Job[OfferSearch] | None = None
        self._chosen: Offer | None = None

    def search(self, work: OfferSearch) -> None:
        self.removed()
        self._job, self._chosen = Job(work, self._prover.seconds), None

    def keep_up(self) -> None:
        if self._job and self._job.poll():
            self.host.ui.animate()

    def removed(self) -> None:
        if self._job:
            self._job.cancel()

    def _use(self, offer: Offer) -> None:
        session, prover, solution = self._session, self._prover, offer.level.solution
        speed, was_own = session.level.rules.start_level, prover.has_own_solution
        session.do_to_whole(self.title, self._subject.put_back(session.whole_level, offer.level))
        if solution and prover.stage and was_own and offer.label:
            prover.store(solution)
        elif solution and solution != self.doc.solution:
            prover.owns(solution)
        if session.level.rules.start_level != speed:
            self.host.tell(UNTIMED_NEWS)
        prover.prove()

    @property
    def _heading(self) -> str:
        run = self._subject.run
        return with_label(self.title, run.name) if run else self.title

    def stage_shown(self, offer: Offer) -> int:
        """The first that it changes."""
        numbers = range(len(self.doc.stages))
        return next((n for n in numbers if offer.level.stages[n] != self.doc.stages[n]), 0)

    def build_options(self, ui: Ui, row: Box) -> Box:
        """Returns the room that is left."""
        return row

    def build(self, ui: Ui) -> None:
        assert self._job
        p, job, offers = ui.p, self._job, self._job.work.offers
        column = Stack(dialog(ui, self._heading, theme.DIALOG_XL, 620), theme.S)
        row = column.bottom(theme.BUTTON)
        p.text(self.about, self.build_options(ui, column.top(theme.ROW)), theme.MUTED, theme.LABEL)
        picture, body = column.rest.cut_right(380, theme.L)
        at = next((n for n, offer in enumerate(offers) if offer is self._chosen), 0)
        if job.is_running:
            work_bar(ui, row._replace(w=body.w), job.progress)
        if not offers:
            text = as_a_sentence(job.failure) if job.failure else self.nothing
            empty_state(p, column.rest, tr("Searching…") if job.is_running else text)
            self.buttons(ui, row, CANCEL)
            return

        def select(index: int) -> None:
            self._chosen = offers[index]

        def draw(index: int, box: Box) -> None:
            self._draw_item(p, offers[index], box.inset(theme.ROOMY, theme.SNUG))

        use = partial(self._use, offers[at])
        items = ItemList("offers", len(offers), at, select, draw, _ITEM_HEIGHT)
        items.open = lambda index: self.answer(partial(self._use, offers[index]))
        items.build(ui, body)
        self._draw_level(p, offers[at], picture)
        self.buttons(ui, row, Answer("use", tr("Use this"), use), CANCEL)

    def _draw_item(self, p: Painter, offer: Offer, box: Box) -> None:
        figures, rest = box.cut_bottom(theme.CAPTION)
        found = offer.findings
        pieces = offer.moves if offer.label else last_queue(offer.level)
        said = [proofs.solutions(found), trn("{count} piece", "{count} pieces", len(pieces))]
        said += [difficulty.line(offer.rating)] if offer.rating else []
        p.text(
            joined(" · ", said),
            figures,
            theme.ACCENT if found.is_unique else theme.MUTED,
            theme.FINE,
        )
        if offer.label:
            p.note(offer.label, rest, theme.TEXT)
        else:
            pictures = self._queue(p, offer)
            draw_gallery(p, pictures, rest._replace(w=min(rest.w, theme.ITEM * len(pictures))))

    def _queue(self, p: Painter, offer: Offer) -> list[Board]:
        def pictures() -> list[Board]:
            doc = offer.level
            doc = stage_as_level(doc, self.stage_shown(offer)) if doc.stages else doc
            return queue_pictures(doc, _PIECES_SHOWN)

        return p.derived(offer, "queue", pictures)

    def _win_shown(self, offer: Offer) -> tuple[list[Play], list[Placement]]:
        """Its part in one stage: the game before each move and after the last, and the moves."""
        plays, stage = plays_through(to_level(offer.level), offer.moves), self.stage_shown(offer)
        own = [at for at, play in enumerate(plays[:-1]) if play.stage_number == stage] or [0]
        plays = plays[own[0] : own[-1] + 2]
        return plays, in_one_picture(plays, offer.moves[own[0] : own[-1] + 1])

    def _changed_cells(self, offer: Offer) -> int:
        pair = self._subject.level, to_level(offer.level)
        old, new = (level.parts[self.stage_shown(offer)].board for level in pair)
        changed = new.solid ^ old.solid | new.anchored ^ old.anchored
        return changed | new.cells_of((PLAIN,)) ^ old.cells_of((PLAIN,))

    def _draw_level(self, p: Painter, offer: Offer, box: Box) -> None:
        p.panel(box)
        queue, box = box.inset(theme.ROOMY).cut_bottom(theme.ITEM, theme.S)
        draw_gallery(p, self._queue(p, offer), queue)
        plays, moves = p.derived(offer, "win", lambda: self._win_shown(offer))
        changed = p.derived(offer, "changed", lambda: self._changed_cells(offer))
        board = plays[0].board
        frame = draw_position(p, plays[0], box, rows_for([board], moves, changed))
        draw_additions(p, frame, plays, moves)
        draw_moves(p, frame, board, moves)
        draw_area(p, board.grid, changed, theme.WARNING, frame)


class FindQueue(_OfferDialog):
    title = tr("Find pieces that win")
    about = tr("Lists of pieces that win this board, and not before their last piece")
    nothing = tr(
        "No list of these shapes was found that reaches the goal. "
        "Try another number of pieces, more shapes, or more time."
    )

    def __init__(self, prover: Prover, subject: Subject) -> None:
        super().__init__(prover, subject)
        if len(self.doc.stages) > 1:
            self.about = tr(
                "Pieces for the last of these, on a stack that the earlier play can leave"
            )
            self.nothing = sentences(
                self.nothing, tr("The stages before it must be possible to win.")
            )
        self._set_pieces(0)

    def stage_shown(self, offer: Offer) -> int:
        return max(0, len(self.doc.stages) - 1)

    def _set_pieces(self, pieces: int) -> None:
        self._pieces = pieces
        self.search(QueueSearch(self._session.with_speed_for_a_queue(self.doc), pieces))

    def build_options(self, ui: Ui, row: Box) -> Box:
        option, rest = row.cut_right(theme.FIELD_L, theme.M)
        place = labelled(ui.p, option, tr("Pieces"), theme.FIELD_S)
        pieces, shown, most = (
            self._pieces,
            "" if self._pieces else trc("any number of pieces", "Any"),
            limits.PUZZLE_PIECES,
        )
        number_field(
            ui, place, "pieces", tr("Pieces"), pieces, self._set_pieces, 0, most, shown=shown
        )
        return rest


class MakeUnique(_OfferDialog):
    title = tr("Make it unique")
    about = tr("Each change keeps this solution, and shuts out others. Row 1 is on the floor.")
    nothing = tr("No small change was found that keeps this solution and shuts out others.")

    def __init__(
        self, prover: Prover, subject: Subject, moves: list[Placement], found: Findings
    ) -> None:
        super().__init__(prover, subject)
        first = subject.run.numbers[0] if subject.run else 0
        self.search(UniquenessSearch(self.doc, moves, found, first))
