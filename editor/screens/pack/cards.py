"""A level of a pack as a card."""

from editor.model.pack.session import PackSession
from editor.screens.parts.pack_proofs import PackProver, Status
from editor.screens.puzzles.pictures import draw_name, draw_puzzle
from game.language import joined, tr
from game.render import theme
from game.text.campaigns import level_name
from game.text.summaries import summary
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.thumbnails import draw_level_card

_NO_MEDAL = Status(tr("No goal, so no medal"), theme.WARNING, "warning")


def _tag_of(p: Painter, session: PackSession, index: int) -> str:
    """Among all the levels it marks where a chapter starts, and in a chapter where it ends."""
    pack = session.pack
    if session.shows_chapter:
        return tr("Finale") if index == session.in_view[-1] > session.in_view[0] else ""
    starts = p.derived(pack, "starts", lambda: [span.start for span in pack.chapter_spans])
    return tr("Chapter {number}", number=starts.index(index) + 1) if index in starts else ""


def draw_pack_card(
    p: Painter, session: PackSession, prover: PackProver, index: int, box: Box
) -> None:
    pack, level = session.pack, session.pack.levels[index]
    foot, picture = box.inset(theme.ROOMY, theme.S).cut_bottom(theme.BUTTON, theme.XXS)
    p.cell_style = p.derived(
        pack, ("look", index), lambda: level.look.over(pack.look_around(index))
    ).cells
    if level.queue and level.mode_traits.has_grid:
        draw_puzzle(p, level, picture)
    else:
        draw_level_card(p, level, box.cut_bottom(theme.CAPTION)[1], title="")
    p.cell_style = None
    title, goal = foot.cut_top(theme.TEXT_LINE)
    name = joined(". ", (str(index + 1), level.name)) if level.name else level_name(pack, index)
    draw_name(p, name, title.cut_right(theme.L)[1], theme.LABEL)
    status = _NO_MEDAL if pack.chapters and not level.gives_a_medal else prover.status(level)
    if status.icon:
        p.icon(status.icon, title.right - theme.S, title.cy, status.color, theme.ICON)
    about = status.text or p.derived(level, "summary", lambda: summary(level))
    p.text(about, goal, status.color, theme.FINE)
    if tag := _tag_of(p, session, index):
        corner = box.inset(theme.SNUG).cut_top(theme.CAPTION)[0]
        pill = corner.cut_left(p.width_of(tag, theme.TINY, bold=True) + theme.L)[0]
        p.rect(pill, theme.GOLD, theme.ROUND)
        p.text(tag, pill, theme.GROUND, theme.TINY, CENTRE, bold=True)
