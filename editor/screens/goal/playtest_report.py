"""How long the bot lasts, and which shapes hurt it most."""

from statistics import median

from game.engine.level import Level
from game.jobs.playtests import Playtests
from game.jobs.worker import WorkerError
from game.render import theme, words
from game.render.outlines import shape_picture
from game.search.playtest import Outcome, harm_by_shape
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import Items
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, dialog, work_bar
from game.ui.views.cells import draw_centred

_GAMES, _PIECES = 16, 500
_ENDS = {
    "lost": (theme.ERROR, "lost"),
    "won": (theme.ACCENT, "won"),
    "stopped": (theme.MUTED, "still going"),
}


class PlaytestReport(Dialog):
    focus = "harm"
    selected = -1

    def __init__(self, host: Host, level: Level) -> None:
        super().__init__(host)
        self.shapes = {shape.name: shape for shape in level.shapes}
        self.run = Playtests(level, range(_GAMES), _PIECES)

    def keep_up(self) -> None:
        try:
            self.run.poll()
        except WorkerError as error:
            self.run.cancel()
            self.host.warn(f"The playtest failed: {error}.")

    def removed(self) -> None:
        self.run.cancel()

    def build(self, ui: Ui) -> None:
        p = ui.p
        row, body = dialog(ui, "Playtest", theme.DIALOG_FULL, 600).cut_bottom(theme.BUTTON, theme.M)
        games = [outcome for outcome in self.run.outcomes if outcome]
        chart, side = body.cut_left(590, theme.XL)
        self._draw_lengths(p, chart, games)
        harm = p.kept((self, len(games)), lambda: [*harm_by_shape(games).items()])
        heading, side = side.cut_top(theme.CAPTION, theme.S)
        caption(p, heading, "Shapes that hurt most")
        worst = max((abs(amount) for _, amount in harm), default=0) or 1

        def draw(index: int, box: Box) -> None:
            name, amount = harm[index]
            line = Stack(box.inset(theme.SNUG), theme.S)
            draw_centred(
                p, shape_picture(self.shapes[name]), line.left(theme.BUTTON), theme.CELL_XS
            )
            p.text(name, line.left(100), size=theme.SMALL)
            p.text(f"{amount:+.0f}", line.right(theme.BUTTON), theme.MUTED, theme.SMALL, RIGHT)
            track = line.rest.centred(line.rest.w, theme.ROOMY)
            length = max(1, abs(amount) / worst * track.w / 2)
            bar = Box(track.cx - length * (amount < 0), track.y, length, track.h)
            p.rect(bar, theme.ERROR if amount > 0 else theme.ACCENT, theme.WALL)

        tip = "How much worse the bot finds the board after this shape than after an average one"
        Items(
            "harm",
            len(harm),
            self.selected,
            lambda n: setattr(self, "selected", n),
            draw,
            theme.TALL,
            tip=tip,
        ).build(ui, side)
        note = row.cut_right(theme.BUTTON_M)[1]
        if not self.run.done:
            work_bar(ui, note, self.run.progress)
        elif games:
            lost, middle = (
                sum(game.end == "lost" for game in games),
                round(median(game.pieces for game in games)),
            )
            p.text(
                f"Lost {lost} of {len(games)} games. "
                "The middle game lasted "
                f"{words.counted(middle, 'piece')}.",
                note,
            )
        self.buttons(ui, row, Answer("done", "Done") if self.run.done else CANCEL)

    def _draw_lengths(self, p: Painter, box: Box, games: list[Outcome]) -> None:
        column = Stack(box, theme.S)
        caption(p, column.top(theme.CAPTION), f"Pieces in each game, up to {_PIECES}")
        legend = Stack(column.bottom(theme.CAPTION), theme.S)
        for color, label in _ENDS.values():
            p.rect(legend.left(theme.ROOMY).centred(theme.ROOMY, theme.ROOMY), color, theme.WALL)
            p.text(
                label,
                legend.left(p.width_of(label, theme.SMALL) + theme.M),
                theme.MUTED,
                theme.SMALL,
            )
        p.rect(column.rest, theme.PANEL, theme.RADIUS)
        longest = max((game.pieces for game in games), default=0) or 1
        slots = (
            column.rest.inset(theme.ROOMY).cut_top(theme.NOTE_LINE)[1].columns(_GAMES, theme.SNUG)
        )
        for game, slot in zip(sorted(games, key=lambda game: game.pieces), slots, strict=False):
            bar = slot.cut_bottom(max(2, slot.h * game.pieces / longest))[0]
            p.rect(bar, _ENDS[game.end][0], theme.WALL)
            p.text(
                str(game.pieces),
                bar._replace(y=bar.y - theme.CAPTION, h=theme.NOTE_LINE).inset(-theme.SNUG, 0),
                theme.MUTED,
                theme.TINY,
                CENTRE,
            )
