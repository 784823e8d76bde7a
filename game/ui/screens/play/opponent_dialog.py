"""Which duel to play, against whom, and for how many rounds."""

from functools import cache, partial

from game.formats.documents import bundled_mode
from game.formats.families import families
from game.formats.model.level import LevelDoc
from game.render import theme
from game.search.bot.registry import VERSUS_BOTS
from game.session.medals import medal_case
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.storage.bindings import ACTION_NAMES
from game.storage.opponents import OPPONENTS, PERSON, USUAL_BOT, key_against, record_key
from game.storage.settings import MOST_ROUNDS
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog, labelled, segments
from game.ui.views.medal_views import draw_medal_case

_FIRST_DUEL = "versus"
_LADDER_WIDTH = 380


@cache
def duels() -> dict[str, str]:
    """The bundled modes that have an opponent, with their names."""
    names = (_FIRST_DUEL, *(name for family in families().values() for name in family.modes))
    modes = {name: bundled_mode(name) for name in names}
    return {name: doc.name for name, doc in modes.items() if doc.mode_traits.has_opponent}


class ChooseOpponent(Dialog):
    focus = "opponents"

    def __init__(
        self, host: Host, doc: LevelDoc | None = None, options: PlayOptions = DEFAULT_OPTIONS
    ) -> None:
        """Without a level, it offers the bundled ones."""
        super().__init__(host)
        self._given, self._options = doc, options

    @property
    def _mode(self) -> str:
        mode = self.host.settings.versus_mode
        return mode if mode in duels() else _FIRST_DUEL

    @property
    def _doc(self) -> LevelDoc:
        return self._given or bundled_mode(self._mode)

    @property
    def _opponent(self) -> str:
        who = self.host.settings.opponent
        return who if who in OPPONENTS else USUAL_BOT

    def _key(self, p: Painter) -> str:
        doc = self._doc
        return p.derived(doc, "key", lambda: record_key(doc))

    def _play(self) -> None:
        first_to = self.host.settings.first_to
        options = self._options.against(self._opponent)._replace(first_to=first_to)
        self.answer(partial(self.host.play, self._doc, options))

    def _build_ladder(self, ui: Ui, box: Box) -> None:
        p, ladder, key = ui.p, [*OPPONENTS], self._key(ui.p)

        def draw(index: int, slot: Box) -> None:
            who = ladder[index]
            record, name = slot.inset(theme.M, 0).cut_right(theme.BUTTON_M)
            p.text(OPPONENTS[who], name, bold=who == self._opponent)
            wins, losses = self.host.library.records.duels(key_against(key, who))
            form = "{:,} – {:,}" if who == PERSON else "Won {:,}, lost {:,}"
            if wins or losses:
                ink = theme.ACCENT if wins else theme.MUTED
                p.text(form.format(wins, losses), record, ink, theme.SMALL, RIGHT)

        def select(index: int) -> None:
            self.host.library.settings.set(opponent=ladder[index])

        height, at = (box.h + theme.XS) // len(ladder) - theme.XS, ladder.index(self._opponent)
        items = ItemList("opponents", len(ladder), at, select, draw, height)
        items.open = lambda _: self._play()
        items.build(ui, box)

    def _draw_keys(self, p: Painter, box: Box) -> None:
        actions = ("left", "right", "down", "drop", "cw", "ccw", "hold")
        heading, *rows = (row.columns(3) for row in box.rows(len(actions) + 1))
        for text, slot in zip(("One keyboard", "Player 1", "Player 2"), heading, strict=True):
            caption(p, slot, text)
        for action, (first, *seats) in zip(actions, rows, strict=True):
            p.text(ACTION_NAMES[action], first, theme.MUTED, theme.SMALL)
            for seat, slot in zip(("first", "second"), seats, strict=True):
                p.text(self.host.devices.keys_for(seat, action), slot, size=theme.SMALL)

    def _draw_bot(self, p: Painter, box: Box) -> None:
        column, who = Stack(box, theme.S), self._opponent
        p.text(OPPONENTS[who], column.top(theme.ROW), size=theme.LARGE, bold=True)
        rungs = column.top(theme.ROOMY).columns(len(VERSUS_BOTS), theme.XS)
        for rung, place in enumerate(rungs):
            p.rect(
                place, theme.HOVER if rung > [*VERSUS_BOTS].index(who) else theme.ACCENT, theme.WALL
            )
        if self._options.counts:
            medals = medal_case(self.host.library, self._doc, self._key(p))
            draw_medal_case(p, column.bottom(2 * theme.BUTTON), medals)
        p.paragraph(VERSUS_BOTS[who].about, column.rest.cut_top(theme.S)[1])

    def build(self, ui: Ui) -> None:
        p, doc, settings = ui.p, self._doc, self.host.library.settings
        title = (doc.name or "Versus") if self._given else "Versus"
        column = Stack(dialog(ui, title, theme.DIALOG_XL, 620), theme.M)
        if not self._given:
            row = column.top(theme.BAR)
            segments(
                ui, row, "mode", duels(), self._mode, lambda new: settings.set(versus_mode=new)
            )
        p.paragraph(doc.description, column.top(theme.lines(2)), size=theme.SMALL)
        row = column.bottom(theme.BUTTON)
        left, right = column.rest.cut_left(_LADDER_WIDTH, theme.L)
        self._build_ladder(ui, left)
        p.rect(right, theme.PANEL, theme.RADIUS)
        (self._draw_keys if self._opponent == PERSON else self._draw_bot)(p, right.inset(theme.M))
        rounds = labelled(p, row._replace(w=_LADDER_WIDTH).inset(0, theme.XS), "Rounds to win")
        first_to = settings.value.first_to
        number_field(
            ui, rounds, "first-to", "Rounds to win", first_to, lambda n: settings.set(first_to=n),
            1, MOST_ROUNDS, shown=f"First to {first_to}",
        )  # fmt: skip
        play = row.cut_right(theme.BUTTON_L)[0]
        button(ui, play, "play", "Play", self._play, "play", primary=True)
