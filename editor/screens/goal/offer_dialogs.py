"""Find a queue, and Make it unique: the prover's offers, to look at and to take."""

from functools import partial

from editor.model.drafts import as_level
from editor.model.puzzle.offers import Offer, OfferSearch
from editor.model.puzzle.queue_search import QueueSearch
from editor.model.puzzle.uniqueness import UniquenessSearch
from editor.model.rules.first_queue import UNTIMED_NEWS
from editor.screens.goal.prover import Prover
from game.engine.board.board import Board
from game.engine.board.specials import PLAIN
from game.engine.play.play import Play
from game.formats import limits
from game.formats.building import to_level
from game.jobs.job import Job
from game.render import theme
from game.render.outlines import matchable, queue_pictures
from game.search.movegen.line_inputs import Placement
from game.search.prover.solution_count import Findings
from game.search.prover.solutions import plays_through
from game.text import numbers, proofs
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, empty_state, labelled, work_bar
from game.ui.views.cells import draw_area, draw_board_picture, draw_gallery
from game.ui.views.solution_view import draw_additions, draw_moves, in_one_picture, rows_for

_ITEM_HEIGHT = 78
_PIECES_SHOWN = 24


class _OfferDialog(Dialog):
    focus = "offers"
    title = about = nothing = ""

    def __init__(self, prover: Prover) -> None:
        super().__init__(prover.host)
        self._session, self._prover = prover.session, prover
        self.doc = as_level(prover.session.document())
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
        """Only what the offer changes, so that blank shapes and the like stay in the draft."""
        fields = ("queue", "rules", "goal", "board", "solution")
        changes = {
            name: new
            for name in fields
            if (new := getattr(offer.level, name)) != getattr(self.doc, name)
        }
        self._session.do_to_whole(self.title, self._session.whole_level.changed(**changes))
        if "solution" in changes:
            self._prover.owns(offer.level.solution)
        if offer.level.rules.start_level != self.doc.rules.start_level:
            self.host.tell(UNTIMED_NEWS)
        self._prover.prove()

    def build_options(self, ui: Ui, row: Box) -> Box:
        """Returns the room that is left."""
        return row

    def build(self, ui: Ui) -> None:
        assert self._job
        p, job, offers = ui.p, self._job, self._job.work.offers
        column = Stack(dialog(ui, self.title, theme.DIALOG_XL, 620), theme.S)
        row = column.bottom(theme.BUTTON)
        p.text(self.about, self.build_options(ui, column.top(theme.ROW)), theme.MUTED, theme.LABEL)
        picture, body = column.rest.cut_right(380, theme.L)
        at = next((n for n, offer in enumerate(offers) if offer is self._chosen), 0)
        if job.is_running:
            work_bar(ui, row._replace(w=body.w), job.progress)
        if not offers:
            text = (
                "Searching…" if job.is_running else f"{job.failure.capitalize() or self.nothing}."
            )
            empty_state(p, column.rest, text)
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
        self.buttons(ui, row, Answer("use", "Use this", use), CANCEL)

    def _draw_item(self, p: Painter, offer: Offer, box: Box) -> None:
        figures, rest = box.cut_bottom(theme.CAPTION)
        found = offer.findings
        said = (
            proofs.solutions(found),
            numbers.counted(len(offer.moves), "piece"),
            proofs.difficulty(found),
        )
        p.text(
            " · ".join(said), figures, theme.ACCENT if found.is_unique else theme.MUTED, theme.FINE
        )
        if offer.label:
            p.note(offer.label, rest, theme.TEXT)
        else:
            pictures = self._queue(p, offer)
            draw_gallery(p, pictures, rest._replace(w=min(rest.w, theme.ITEM * len(pictures))))

    @staticmethod
    def _queue(p: Painter, offer: Offer) -> list[Board]:
        return p.derived(offer, "queue", lambda: queue_pictures(offer.level, _PIECES_SHOWN))

    def _draw_level(self, p: Painter, offer: Offer, box: Box) -> None:
        p.rect(box, theme.PANEL, theme.RADIUS)
        queue, box = box.inset(theme.ROOMY).cut_bottom(theme.ITEM, theme.S)
        draw_gallery(p, self._queue(p, offer), queue)
        plays = p.derived(offer, "plays", lambda: plays_through(to_level(offer.level), offer.moves))
        moves = p.derived(offer, "moves", lambda: in_one_picture(plays, offer.moves))
        board = plays[0].board
        before = p.derived(self.doc, "start", lambda: Play(to_level(self.doc)).board)
        rows, linked = rows_for([board, before], moves), matchable(board.grid, plays[0].rules)
        frame = draw_board_picture(p, board, offer.level.rules.gravity, box, rows, linked)
        draw_additions(p, frame, plays, moves)
        draw_moves(p, frame, board, moves)
        changed = board.solid ^ before.solid | board.anchored ^ before.anchored
        changed |= board.cells_of((PLAIN,)) ^ before.cells_of((PLAIN,))
        draw_area(p, board.grid, changed, theme.WARNING, frame)


class FindQueue(_OfferDialog):
    title = "Find a queue"
    about = "Queues that win this board, and not before their last piece"
    nothing = (
        "No queue of these shapes was found that reaches the goal. "
        "Try another number of pieces, more shapes, or more time"
    )

    def __init__(self, prover: Prover) -> None:
        super().__init__(prover)
        self._set_pieces(0)

    def _set_pieces(self, pieces: int) -> None:
        self._pieces = pieces
        self.search(QueueSearch(self._session.with_speed_for_a_queue(self.doc), pieces))

    def build_options(self, ui: Ui, row: Box) -> Box:
        option, rest = row.cut_right(theme.FIELD_L, theme.M)
        place = labelled(ui.p, option, "Pieces", theme.FIELD_S)
        pieces, shown, most = self._pieces, "" if self._pieces else "Any", limits.PUZZLE_PIECES
        number_field(ui, place, "pieces", "Pieces", pieces, self._set_pieces, 0, most, shown=shown)
        return rest


class MakeUnique(_OfferDialog):
    title = "Make it unique"
    about = "Each change keeps this solution, and shuts out others. Row 1 is on the floor."
    nothing = "No small change was found that keeps this solution and shuts out others"

    def __init__(self, prover: Prover, moves: list[Placement], found: Findings) -> None:
        super().__init__(prover)
        self.search(UniquenessSearch(self.doc, moves, found))
