"""The top of a campaign's map: its chapters, and the story of the one in view."""

from collections.abc import Callable
from functools import partial

from game.language import joined, tr, trn, whole, with_details
from game.render import theme
from game.session.campaign import CampaignProgress
from game.session.medals import GOLD
from game.text.campaigns import chapter_name
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, progress_bar
from game.ui.views.medal_views import draw_medal
from game.ui.views.story_view import draw_story

_MOST_TABS = 11
_TITLE, _TOOLS, _TALLY = 330, 176, 130


def _build_tabs(
    ui: Ui, box: Box, progress: CampaignProgress, shown: int, show: Callable[[int], object]
) -> None:
    count = len(progress.spans)
    first = max(0, min(shown - _MOST_TABS // 2, count - _MOST_TABS))
    for chapter, tab in zip(range(first, count), box.columns(_MOST_TABS, theme.XS), strict=False):
        missing, name = progress.missing(chapter), chapter_name(progress.pack, chapter)
        tip = name
        if missing:
            tip = trn(
                "{name}: {count} more medal to open",
                "{name}: {count} more medals to open",
                missing,
                name=name,
            )
        if key := {shown - 1: "Page Up", shown + 1: "Page Down"}.get(chapter):  # not shown
            tip = with_details(tip, key)
        button(
            ui, tab, f"chapter:{chapter + 1}", str(chapter + 1), partial(show, chapter),
            "lock" if missing else "", tip=tip, chosen=chapter == shown,
        )  # fmt: skip
        if won := progress.count_in(chapter):
            bar = tab.inset(theme.S, theme.XS).cut_bottom(theme.WALL)[0]
            progress_bar(ui.p, bar, won / len(progress.spans[chapter]))


def way_to_chapter(progress: CampaignProgress, chapter: int) -> str:
    name = chapter_name(progress.pack, chapter)
    if missing := progress.missing(chapter):
        return trn(
            "Win {count} more medal to open {name}.",
            "Win {count} more medals to open {name}.",
            missing,
            name=name,
        )
    return tr("{name} is open.", name=name)


def _what_comes(progress: CampaignProgress, chapter: int) -> str:
    if progress.is_test:
        asked = progress.pack.chapters[chapter].medals
        return trn(
            "Open in a test. Players need {count} medal.",
            "Open in a test. Players need {count} medals.",
            asked,
        )
    if chapter + 1 == len(progress.spans) or progress.missing(chapter):
        return ""
    return way_to_chapter(progress, chapter + 1)


def build_heading(
    ui: Ui, box: Box, progress: CampaignProgress, chapter: int, show: Callable[[int], object]
) -> Box:
    """Gives the room for the button about the whole campaign."""
    p, pack = ui.p, progress.pack
    p.panel(box, theme.GROUND, theme.LARGE_RADIUS)
    top, body = box.inset(theme.M, theme.ROOMY).cut_top(theme.BUTTON, theme.ROOMY)
    bar = Stack(top, theme.M)
    button(
        ui, bar.left(theme.BUTTON), "back", tr("Back"), ui.screen.back, "back", tip=tr("Back (Esc)")
    )
    tools, tally = bar.right(_TOOLS), bar.right(_TALLY)
    if not progress.is_test:
        medal, count = tally.cut_left(theme.BAR, theme.XS)
        draw_medal(p, medal, GOLD)
        won = joined(" / ", map(whole, (progress.count, progress.most)))
        p.figure(won, count, theme.TEXT, theme.SUBTITLE)
    _build_tabs(ui, bar.rest, progress, chapter, show)
    titles, story = body.inset(theme.S, 0).cut_left(_TITLE, theme.L)
    column = Stack(titles, 0)
    place = pack.name or tr("Untitled"), tr("Chapter {number}", number=chapter + 1)
    caption(p, column.top(theme.CAPTION), joined(" · ", place))
    name = chapter_name(pack, chapter)
    size = theme.TITLE if p.width_of(name, theme.TITLE, True) <= titles.w else theme.SUBTITLE
    p.text(name, column.top(theme.TALL), size=size, bold=True)
    p.paragraph(_what_comes(progress, chapter), column.rest, theme.GOLD, theme.LABEL)
    is_shut = progress.missing(chapter)
    text = tr("Its story is told once it opens.") if is_shut else pack.chapters[chapter].story
    draw_story(p, text or pack.description, story.cut_top(theme.XS)[1], theme.SUBTITLE)
    return tools
