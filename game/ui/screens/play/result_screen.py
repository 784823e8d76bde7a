"""After a game: its final board, and beside that how it went and what to do next."""

from collections.abc import Callable
from functools import partial

from game.engine.board.board import Board
from game.engine.timing.game import Game
from game.formats.model.look import LookDoc
from game.language import joined, shown, tr, trc, with_label
from game.render import theme
from game.render.tiling_picture import tiling_png
from game.render.tilings import is_tiling
from game.session.fate import Fate
from game.session.medals import next_bot
from game.session.options import PlayOptions
from game.session.purpose import is_one_off
from game.storage.opponents import OPPONENTS
from game.ui.screens.dialogs.file_browser import SaveAs
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.dialogs.share import export, export_folder
from game.ui.screens.play.medal_remarks import next_medal_text
from game.ui.screens.play.overlay import UNDO_KEYS, GameOverlay, StoppedGame
from game.ui.screens.play.result_details import Details, challenge_command, replay_command
from game.ui.screens.play.result_summary import Remark, summary_of, well_title
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Shortcut
from game.ui.toolkit.keycaps import draw_keycaps
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row
from game.ui.views.celebration import Celebration
from game.ui.views.final_boards import FinalBoards
from game.ui.views.hud import Panel
from game.ui.views.result_card import (
    BANNER_HEIGHT,
    draw_next_medal,
    draw_prize,
    draw_result_panel,
    prize_color,
)

_TICKS_TO_SETTLE = 480
"""For what is still falling."""
_SECONDS_TO_OPEN = 0.35
_WIDTH, _PRIZE, _SIGN, _MAIN_BUTTON = 440, 148, 104, 54
_ICONS = {"undo": "undo", "play-again": "anticlockwise", "leave": "tick"}
_UNSAVED = Remark(tr("This result is not saved yet."), theme.ERROR)

_Part = tuple[float, Callable[[Box], object]]
"""A height, and what draws it."""


class Result(GameOverlay):
    overlay = False

    def __init__(self, game: StoppedGame) -> None:
        super().__init__(game)
        assert game.session.result
        self.result, self.patterns = game.session.result, game.patterns
        self.summary = summary = summary_of(game.session, self.result)
        self._opened = self.host.ui.time
        self._boards = FinalBoards(self.host, game.scene, game.session.match, game.session.own)
        self._answers = self._choose_answers()
        self.focus = self._answers[0].id
        self._celebration = (
            Celebration(self.host, summary.ends_a_pack) if summary.is_a_feat else None
        )

    @property
    def comes_unasked(self) -> bool:
        return True

    ends_play = comes_unasked

    @property
    def look(self) -> LookDoc:
        return self.game.scene.look

    def shown(self) -> None:
        """After a click on Details, say, Enter must be the main action again."""
        if not self.host.ui.by_keyboard:
            self.focus = self._answers[0].id

    def back(self) -> None:
        self.game.close()

    @property
    def _is_settling(self) -> bool:
        """Bots that still fight stand still meanwhile."""
        return self.game.ticks_since_end < _TICKS_TO_SETTLE and self.session.match.over

    def update(self, seconds: float) -> None:
        if self._is_settling:
            self.game.animate(seconds)
        super().update(seconds)

    # What is offered.

    @property
    def _is_passed(self) -> bool:
        """Whether the player is done with this level, if it is one of a pack."""
        if series := self.session.series:
            return bool(series.is_won_by(self.session.own))
        award = self.summary.award
        asks_nothing = self.summary.fate is Fate.FINISHED and not award.case.asked
        is_endless = asks_nothing and self.session.level.is_open_ended
        return bool(self.result.record.won or award.medal or award.in_earnest or is_endless)

    def _play_again(self) -> Answer:
        """A duel in a pack moves on to the bot whose medal comes next."""
        session, options = self.session, self.session.options
        if options.place and options.opponent and options.has_records and self._is_passed:
            bot = next_bot(
                self.host.library, session.doc, session.records.level_key, options.is_in_campaign
            )
            if bot != options.opponent:
                play = partial(self.host.play, session.doc, PlayOptions(place=options.place))
                label = tr("Play the {bot}", bot=OPPONENTS[bot])
                return Answer("play-again", label, partial(self.after_leaving, play))
        is_lost = self.summary.fate is Fate.LOST
        return Answer(
            "play-again", tr("Try again") if is_lost else tr("Play again"), self.game.restart
        )

    def _choose_answers(self) -> list[Answer]:
        """The main one first."""
        game, session, place = self.game, self.session, self.session.options.place
        again, leave = self._play_again(), Answer("leave", self.leave_label, game.close)
        if session.series and not session.series.is_decided:
            return [again._replace(label=tr("Next round")), leave]
        can_undo = session.can_undo and session.game.play.tally.pieces > 0
        if not self._is_passed or (session.options.is_practice and not self.result.record.won):
            undo = [Answer("undo", tr("Undo the last move"), game.undo)] * can_undo
            return [*undo, again, *self.skip(), leave]
        if place and place.play_next:
            return [*self.to_next_level("next-level", place.next_label), again, leave]
        is_proven = session.options.is_test and self.summary.fate is Fate.WON
        if place or is_proven or (is_one_off(session.level) and self.summary.fate is not Fate.LOST):
            is_named = place or session.options.is_test
            return [leave if is_named else leave._replace(label=tr("Done")), again]
        return [again, leave]

    @property
    def _picture(self) -> Board | None:
        """That of a solved tiling."""
        game = self.session.game
        is_solved = self.result.record.won and is_tiling(game.play.level)
        return game.board if is_solved and isinstance(game, Game) else None

    def _save_picture(self) -> None:
        assert self._picture
        host, name = self.host, shown(self.session.doc.name)
        content = partial(tiling_png, self._picture, name, self.look.cells)
        save = partial(export, host, content=content)
        host.push(SaveAs(host, tr("Save the picture"), export_folder(), save, name, ".png"))

    def _extras(self) -> list[Command]:
        """They leave the result open."""

        def details() -> None:
            self.host.push(Details(self.game, self, self.summary))

        tip = tr("Figures, records and the replay")
        extras = [Command("details", tr("Details"), details, "chart", tip=tip)]
        if not self.session.match.over:
            watch = partial(self.answer, self.game.watch_the_rest)
            extras.append(Command("watch", tr("Watch the rest"), watch, "play"))
        if self._picture:
            extras.append(
                Command("save-picture", tr("Save the picture"), self._save_picture, "picture")
            )
        is_worth_sending = self.summary.fate is not Fate.LOST or self.session.options.rival
        return extras + challenge_command(self.game) * bool(is_worth_sending)

    # The panel.

    def _told(self, p: Painter, grown: float, room: float) -> list[_Part]:
        summary, award, width = self.summary, self.summary.award, _WIDTH - 2 * theme.L
        is_lost, parts = summary.fate is Fate.LOST, []

        def line(text: str, height: float, color: str, size: float) -> _Part:
            return height, lambda box: p.text(text, box, color, size, CENTRE, True)

        def remark(text: str, color: str) -> _Part:
            size = theme.SUBTITLE if is_lost and color == theme.TEXT else theme.LABEL
            height = p.height_of(text, width, size, 3)
            return height, lambda box: p.paragraph(text, box, color, size, CENTRE)

        if summary.title:
            color = prize_color(summary.fate, award.medal)
            parts.append(line(summary.title, theme.ROW, color, theme.FIGURE))
        remarks = [*summary.remarks, *[_UNSAVED] * self.session.saver.is_unsaved]
        if summary.figure and is_lost:
            title, value = summary.figure
            remarks.append(Remark(with_label(title, value)))
        elif summary.figure:
            parts.append(line(joined("  ", summary.figure), theme.BUTTON, theme.TEXT, theme.BANNER))
        parts += [remark(*one) for one in remarks]
        if award.next_medal and not is_lost:
            text, medal = next_medal_text(self.session, award), award.next_medal
            parts.append((theme.BUTTON, lambda box: draw_next_medal(p, box, medal, text)))
        height = min(_PRIZE if award.medal else _SIGN, room - _height_of(parts) - theme.S)
        prize = partial(draw_prize, p, fate=summary.fate, medal=award.medal, grown=grown)
        return [(max(theme.BUTTON, height), prize), *parts]

    def _build_main(self, ui: Ui, box: Box, main: Command) -> None:
        p, keys = ui.p, self.stray_keys
        button(ui, box, main.id, main.label, main.do, _ICONS.get(main.id, "play"), primary=True)
        if self.focus == main.id and not keys.advice:
            draw_keycaps(
                p, box.inset(theme.ROOMY, theme.LARGE_RADIUS), ["Enter"], RIGHT
            )  # not shown

    def _offered(self, ui: Ui) -> list[_Part]:
        main, *others = (
            Command(id, label, partial(self.answer, do)) for id, label, do in self._answers
        )
        others += self._extras()
        parts: list[_Part] = [(_MAIN_BUTTON, lambda box: self._build_main(ui, box, main))]
        alone = len(others) % 2
        rows = [others[:1]] * alone + [others[at : at + 2] for at in range(alone, len(others), 2)]
        parts += [(theme.CONTROL, partial(command_row, ui, commands=row)) for row in rows]
        if self.stray_keys.advice:
            parts.append((theme.CAPTION, partial(self.stray_keys.draw_advice, ui.p)))
        return parts

    def _add_shortcuts(self, ui: Ui) -> None:
        for command in (*replay_command(self.game), *challenge_command(self.game)):
            ui.shortcuts[command.shortcut] = Shortcut(command.label, command.do)
        if self.session.can_undo:
            undo = Shortcut(trc("a move", "Undo"), partial(self.answer, self.game.undo))
            ui.shortcuts |= dict.fromkeys(UNDO_KEYS, undo)

    # The board.

    def _draw_board(self, p: Painter, box: Box) -> None:
        session, series = self.session, self.session.series
        names = [player.name for player in session.players]
        if len(names) == 2:
            names = [well_title(session, player) for player in range(len(names))]
        panels = [*map(Panel, names)] if series else []
        self._boards.draw(p, box, panels, series.winner if series else None)

    def build(self, ui: Ui) -> None:
        p, summary = ui.p, self.summary
        opened = 1 if p.calm else min(1, (ui.time - self._opened) / _SECONDS_TO_OPEN)
        grown = 1 - (1 - opened) ** 3
        if (self._is_settling or opened < 1) and ui.on_top:
            ui.animate()
        stage = p.canvas.centred(min(p.canvas.w, theme.CANVAS[0]), p.canvas.h)
        side, board = stage.inset(theme.XL, theme.M).cut_right(_WIDTH, theme.XL)
        offered = self._offered(ui)
        frame = BANNER_HEIGHT + 2 * theme.M + theme.L + _height_of(offered)
        told = self._told(p, grown, side.h - frame)
        panel = side.centred(side.w, frame + _height_of(told))
        self.game.scene.draw_behind(p)
        if self._celebration and ui.on_top:
            self._celebration.draw(ui, panel)
        board = board._replace(x=board.x + (stage.cx - board.cx) * (1 - grown))
        self._draw_board(p, board)
        body = draw_result_panel(p, panel, summary.fate, summary.headline, summary.level)
        column = Stack(body, theme.S)
        for height, draw in (*told, (theme.S, lambda _: None), *offered):
            draw(column.top(height))
        self._add_shortcuts(ui)


def _height_of(parts: list[_Part]) -> float:
    return sum(height + theme.S for height, _ in parts) - theme.S
