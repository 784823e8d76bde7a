"""The pages of a fumen as levels."""

from dataclasses import dataclass

from game.formats import limits
from game.formats.importers.fumen.finding import find_pages
from game.formats.importers.fumen.options import finder_options
from game.formats.importers.fumen.pages import HEIGHT, WIDTH, Page
from game.formats.importers.imported import CLEARED, Doubts, Imported, Sheet
from game.formats.importers.solution_finder import perfect_clear, without_full_rows
from game.formats.importers.wells import ROW_RULES
from game.language import tr

PATTERN = r"(?:[vmdVMD]1[01][0-9]|11[05])(?:@|%(?:25)?40)"
NAME = tr("Fumen board")
_WITH_PIECE, _WITHOUT_PIECE = "with-piece", "without-piece"
_PIECE = {_WITH_PIECE: tr("With its piece"), _WITHOUT_PIECE: tr("Without its piece")}


@dataclass(frozen=True)
class _Sheet:
    """A level is made only of the page that is asked for: there may be thousands. Unlike
    partials, two of these compare equal, which tells a link that is its own label."""

    page: Page
    number: int
    """0 for the only page."""

    def __call__(self, doubts: Doubts) -> Imported:
        page, lost = self.page, [tr("the garbage row under the floor")] * self.page.has_garbage_row
        rows, usual = page.rows, _WITH_PIECE if page.is_piece_laid else _WITHOUT_PIECE
        if page.with_piece != rows and doubts.pick("piece", _PIECE, usual) == _WITH_PIECE:
            rows = page.with_piece
        if options := finder_options(page.comment, rows):
            level, _, cautions = perfect_clear(rows, options.height, doubts, CLEARED)
            level["rules"] |= {"hold": options.hold}
            lost += options.left_out
        else:
            board = without_full_rows(rows, doubts)
            level, cautions = {"rules": ROW_RULES, "board": {"rows": board}}, []
        level |= {
            "name": tr("Fumen board, page {page}", page=str(self.number)) if self.number else NAME,
            "description": page.comment,
            "well": {"width": WIDTH, "height": 20 if len(rows) <= 20 else HEIGHT + 1},
            "queue": list(page.queue[: limits.QUEUE]) or None,
        }
        return Imported(level, lost, cautions)


def read(text: str) -> list[Sheet]:
    pages = find_pages(text)
    return [_Sheet(page, number) for number, page in enumerate(pages, 1 if pages[1:] else 0)]
