"""Which duel to play, against whom, and for how many rounds."""

from functools import cache, partial

from game.formats.documents import bundled_mode
from game.formats.families import families
from game.formats.model.level import LevelDoc
from game.language import tr, trc, trn, with_label
from game.render import theme
from game.search.bot.registry import VERSUS_BOTS
from game.session.medals import MEDAL_BOTS, medal_case
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.session.players import players_against
from game.storage.bindings import ACTION_NAMES
from game.storage.opponents import (
    PERSON,
    USUAL_BOT,
    key_against,
    opponent_name,
    opponents_key,
    record_key,
)
from game.storage.settings import MOST_BOTS, MOST_ROUNDS
from game.text.players import SKILLS
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.keycaps import draw_keycaps
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, labelled, segments
from game.ui.views.bot_face import draw_bot_face
from game.ui.views.medal_views import draw_medal, draw_medal_line

BOT = "bot"
"""As `against`: whichever bot the player picks."""
_SIDES = {BOT: tr("A bot"), PERSON: tr("A friend at this keyboard")}
_TITLES = {BOT: tr("Play against a bot"), PERSON: tr("Two players at one keyboard")}
_FIRST_DUEL = "versus"
_HEIGHT, _BOT_CARD, _FACE = 600, 196, 88
_ACTIONS = "left", "right", "down", "drop", "cw", "ccw", "hold"


@cache
def duels() -> dict[str, str]:
    """The bundled modes that have an opponent, with their names."""
    names = (_FIRST_DUEL, *(name for family in families().values() for name in family.modes))
    modes = {name: bundled_mode(name) for name in names}
    return {name: doc.name for name, doc in modes.items() if doc.mode_traits.has_opponent}


class ChooseOpponent(Dialog):
    def __init__(
        self,
        host: Host,
        doc: LevelDoc | None = None,
        options: PlayOptions = DEFAULT_OPTIONS,
        against: str = "",
    ) -> None:
        """Without a level, it offers the bundled ones. `against` is `BOT` or `PERSON`, and
        without it the player is offered both."""
        super().__init__(host)
        self._given, self._options, self._offers_both = doc, options, not against
        self._against = against or (PERSON if host.settings.opponent == PERSON else BOT)
        self._bot = host.settings.opponent if host.settings.opponent in VERSUS_BOTS else USUAL_BOT
        self.focus = "opponents" if self._against == BOT else "play"

    @property
    def _mode(self) -> str:
        mode = self.host.settings.versus_mode
        return mode if mode in duels() else _FIRST_DUEL

    @property
    def _doc(self) -> LevelDoc:
        return self._given or bundled_mode(self._mode)

    @property
    def _opponent(self) -> str:
        return self._bot if self._against == BOT else PERSON

    def _several(self, bot: str) -> str:
        """As many of that bot as are chosen."""
        return opponents_key([bot] * self.host.settings.bots)

    def _choose(self, against: str, bot: str = "") -> None:
        self._against, self._bot = against, bot or self._bot
        self.host.library.settings.set(opponent=self._opponent)

    def _key(self, p: Painter) -> str:
        doc = self._doc
        return p.derived(doc, "key", lambda: record_key(doc))

    def _play(self) -> None:
        first_to = self.host.settings.first_to
        opponent = self._several(self._bot) if self._against == BOT else PERSON
        options = self._options.against(opponent)._replace(first_to=first_to)
        self.answer(partial(self.host.play, self._doc, options))

    def _build_bots(self, ui: Ui, box: Box) -> None:
        p, ladder, key, library = ui.p, [*VERSUS_BOTS], self._key(ui.p), self.host.library
        case = medal_case(library, self._doc, key) if self._options.counts else None
        gives = {bot: medal for medal, bot in MEDAL_BOTS.items() if not self._doc.medals.targets}

        def draw(index: int, slot: Box) -> None:
            who, column = ladder[index], Stack(slot.inset(theme.S, theme.ROOMY), theme.XS)
            record = column.bottom(theme.CAPTION)
            p.text(SKILLS[who], column.bottom(theme.TITLE_LINE), align=CENTRE, bold=True)
            draw_bot_face(p, column.rest.centred(_FACE, _FACE), index / (len(ladder) - 1))
            if case and who in gives:
                corner = slot.inset(theme.SNUG).cut_top(theme.ROW)[0].cut_right(theme.ROW)[0]
                draw_medal(p, corner, gives[who], gives[who] <= case.earned)
            wins, losses = library.records.duels(key_against(key, self._several(who)))
            if wins or losses:
                ink = theme.ACCENT if wins else theme.MUTED
                tally = tr("Won {wins}, lost {losses}", wins=wins, losses=losses)
                p.text(tally, record, ink, theme.FINE, CENTRE)

        column, at = Stack(box, theme.M), ladder.index(self._bot)
        ItemList(
            "opponents", len(ladder), at, lambda index: self._choose(BOT, ladder[index]), draw,
            _BOT_CARD, len(ladder), lambda _: self._play(), gap=theme.S,
        ).build(ui, column.top(_BOT_CARD))  # fmt: skip
        name, about = opponent_name(self._bot), VERSUS_BOTS[self._bot].about
        p.text(with_label(name, about), column.top(theme.ROW))
        if case:
            draw_medal_line(p, column.top(theme.ROW), case)

    def _draw_seats(self, p: Painter, box: Box) -> None:
        devices = self.host.devices
        tally = self.host.library.records.duels(key_against(self._key(p), PERSON))
        sides = zip(players_against(PERSON), tally, box.columns(2, theme.M), strict=True)
        for player, wins, panel in sides:
            p.panel(panel)
            heading, rest = panel.inset(theme.L, theme.ROOMY).cut_top(theme.ROW, theme.S)
            record, name = heading.cut_right(theme.BUTTON_M)
            p.text(player.name, name, size=theme.LARGE, bold=True)
            if any(tally):
                p.text(
                    trn("{count} win", "{count} wins", wins),
                    record,
                    theme.ACCENT,
                    theme.SMALL,
                    RIGHT,
                )
            for action, row in zip(_ACTIONS, rest.rows(len(_ACTIONS), theme.SNUG), strict=True):
                keys = [*map(devices.label_of, devices.bindings(player.seat)[action])]
                draw_keycaps(p, labelled(p, row, ACTION_NAMES[action], theme.FIELD_L), keys, RIGHT)

    def _build_count(self, ui: Ui, row: Stack, id: str, label: str, field: str, most: int) -> None:
        settings, width = self.host.library.settings, ui.p.width_of(label) + theme.M
        box = labelled(ui.p, row.left(width + theme.FIELD_S), label, theme.FIELD_S)
        value = getattr(settings.value, field)
        number_field(ui, box, id, label, value, lambda n: settings.set(**{field: n}), 1, most)

    def build(self, ui: Ui) -> None:
        p, doc, settings = ui.p, self._doc, self.host.library.settings
        has_several = self._against == BOT and settings.value.bots > 1
        usual = tr("Play against several bots") if has_several else _TITLES[self._against]
        title = (self._given and doc.name) or usual
        has_two_rows = self._offers_both and not self._given
        height = _HEIGHT + (theme.BAR + theme.M) * has_two_rows
        tabs = () if self._given else duels().values()
        widest = max((p.width_of(name) + theme.L for name in tabs), default=0)
        width = min(max(theme.DIALOG_XL, len(tabs) * widest + 2 * theme.L), theme.DIALOG_FULL)
        column = Stack(dialog(ui, title, width, height), theme.M)
        if not self._given:
            row = column.top(theme.BAR)
            segments(
                ui, row, "mode", duels(), self._mode, lambda new: settings.set(versus_mode=new)
            )
        p.paragraph(doc.description, column.top(theme.lines(2)), size=theme.SMALL)
        if self._offers_both:
            segments(ui, column.top(theme.BAR), "against", _SIDES, self._against, self._choose)
        row = column.bottom(theme.BUTTON)
        if self._against == BOT:
            self._build_bots(ui, column.rest)
        else:
            self._draw_seats(p, column.rest)
        fields = Stack(row.inset(0, theme.XS), theme.XL)
        self._build_count(ui, fields, "first-to", tr("Rounds to win"), "first_to", MOST_ROUNDS)
        if self._against == BOT:
            self._build_count(
                ui, fields, "bots", trc("how many opponents", "Bots"), "bots", MOST_BOTS
            )
        play = row.cut_right(theme.BUTTON_L)[0]
        button(ui, play, "play", tr("Play"), self._play, "play", primary=True)
