"""A card that tells a level in a dialog: its goal, what loses it, its own words and its medals."""

from game.language import tr
from game.render import theme
from game.session.session import Session
from game.text.goals import goal_text, stage_fails_text, stage_number_of
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.level_text import rule_words
from game.ui.views.medal_views import draw_medal_case

_MOST_LINES, _MEDALS = 4, 72


class LevelBrief:
    def __init__(
        self, p: Painter, session: Session, width: float, has_name: bool, is_news: bool = False
    ) -> None:
        """For a new stage it `is_news`, and tells only what has changed."""
        play, options = session.game.play, session.options
        rules = rule_words(play) if session.doc.is_puzzle and has_name else []
        wanted = (
            ("flag", goal_text(play.level, bool(play.whole.stages)), theme.ACCENT, theme.SUBTITLE),
            (
                "warning",
                stage_fails_text(play.whole, stage_number_of(play)),
                theme.WARNING,
                theme.BODY,
            ),
            ("", "" if is_news else session.doc.description, theme.MUTED, theme.BODY),
            *(("", one.text, theme.MUTED, theme.SMALL) for one in rules),
        )
        self._p, inside = p, width - 2 * theme.M
        self._name = (session.doc.name or tr("Untitled")) if has_name else ""
        self._place = options.place.text if options.place and has_name else ""
        self._lines = [
            (
                icon,
                text,
                color,
                size,
                p.height_of(text, inside - theme.ROW * bool(icon), size, _MOST_LINES),
            )
            for icon, text, color, size in wanted
            if text
        ]
        case = session.records.medals if has_name and options.has_records else None
        self._medals = case if case and case.asked else None
        heights = [theme.CAPTION] * bool(self._place) + [theme.ROW] * has_name
        heights += [line[-1] for line in self._lines] + [_MEDALS] * bool(self._medals)
        self.height = sum(heights) + theme.S * (len(heights) - 1) + 2 * theme.M

    def draw(self, box: Box) -> None:
        p, column = self._p, Stack(box.inset(theme.M), theme.S)
        p.panel(box)
        if self._place:
            caption(p, column.top(theme.CAPTION), self._place)
        if self._name:
            p.text(self._name, column.top(theme.ROW), size=theme.FIGURE, bold=True)
        for icon, text, color, size, height in self._lines:
            sign, words = column.top(height).cut_left(theme.ROW * bool(icon))
            if icon:
                p.icon(icon, sign.x + theme.ROOMY, sign.y + theme.lines(1, size) / 2, color)
            p.paragraph(text, words, color, size)
        if self._medals:
            draw_medal_case(p, column.bottom(_MEDALS), self._medals)
