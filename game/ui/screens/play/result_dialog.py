"""The dialog after a game."""

from functools import partial

from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.ranking import BY_PIECES
from game.render import theme
from game.session.ideas import IdeaSearch
from game.session.medals import medals_for
from game.ui.screens.dialogs.challenge_share import ChallengeShare
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.from_replay import race
from game.ui.screens.play.overlay import UNDO_KEYS, GameOverlay, StoppedGame
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.play.result_summary import Remark, summary_of
from game.ui.screens.play.rival_panel import rival_name
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Shortcut
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_row, dialog, segments
from game.ui.views.celebration import Celebration
from game.ui.views.game_chart import ChartLine, draw_game_chart
from game.ui.views.idea_view import STRIP_HEIGHT, draw_idea_strip
from game.ui.views.medal_views import draw_medal_case
from game.ui.views.score_table import build_table
from game.ui.views.thumbnails import draw_level_card

_TICKS_TO_SETTLE = 480
"""For what is still falling behind the dialog."""
_SIZE = 1000, 600
_FIGURES_WIDTH, _CHALLENGE_WIDTH = 372, 230
_REVIEW_A_FRAME = 0.008
_UNSAVED = Remark("This result is not saved yet.", theme.ERROR)


class Result(GameOverlay):
    tab = "chart"

    def __init__(self, game: StoppedGame) -> None:
        super().__init__(game)
        session = game.session
        assert session.result
        self._result = session.result
        self._summary = summary = summary_of(session, session.result)
        self._is_to_solve = session.records.ranked_by == BY_PIECES
        """The course of a puzzle makes no chart."""
        has_medals = session.options.counts and len(session.options.seats) == 1
        self._medals = session.records.medals if has_medals else None
        if session.options.is_test:
            self._medals = medals_for(session.doc, session.attempt)
        self._celebration = (
            Celebration(self.host, summary.ends_a_pack) if summary.is_a_feat else None
        )
        self._idea: IdeaSearch | None = None
        if session.doc.is_puzzle and session.attempt.won and isinstance(session.match, Match):
            self._idea = IdeaSearch.for_a_win(
                session.doc, Recording.of(session.match), session.hinted
            )

    def removed(self) -> None:
        super().removed()
        if self._idea:
            self._idea.cancel()

    def back(self) -> None:
        self.game.close()

    @property
    def _is_settling(self) -> bool:
        return self.game.ticks_since_end < _TICKS_TO_SETTLE

    def update(self, seconds: float) -> None:
        if self._is_settling:
            self.game.animate(seconds)
        if self._idea and self._idea.is_thinking:
            self._idea.poll()
            self.host.ui.animate()
        if (other := self.session.to_beat) and not other.is_done:
            other.work(_REVIEW_A_FRAME)
            self.host.ui.animate()

    def _answers(self) -> list[Answer]:
        """The likeliest first."""
        game, session, place = self.game, self.session, self.session.options.place
        is_won = self._result.record.won
        goes_on = session.series and not session.series.is_decided
        again = Answer("play-again", "Next round" if goes_on else "Play again", game.restart)
        leave = Answer("leave", self.leave_label, game.close)
        if goes_on or not (is_won and place):
            can_undo = session.can_undo and not is_won
            return [*[Answer("undo", "Undo", game.undo)] * can_undo, again, leave]
        if not place.play_next:
            return [leave, again]
        return [
            Answer("next-level", place.next_label, partial(self.after_leaving, place.play_next)),
            again,
            leave,
        ]

    def _commands(self) -> list[Command]:
        session, host = self.session, self.host
        commands = self.other_tries()
        if (
            session.options.has_records
            and not session.series
            and (best := session.records.best_game())
        ):
            do = partial(self.after_leaving, partial(race, host, best))
            tip = "The pieces of your best game, beside its recording"
            commands.append(Command("race", "Race best", do, "flag", tip=tip))
        if replay := self._result.replay:
            tip = "Watch it, practise from any moment, or share it"
            commands.append(
                Command(
                    "replay",
                    "Replay",
                    lambda: host.push(ReplayScreen(host, replay)),
                    "film",
                    "W",
                    tip,
                )
            )
        return commands

    def _draw_figures(self, p: Painter, box: Box) -> None:
        summary, column = self._summary, Stack(box, theme.XS)
        caption(p, column.top(theme.CAPTION), summary.main[0])
        p.figure(summary.main[1], column.top(theme.ITEM), theme.ACCENT, theme.GIANT)
        for text, color in (*summary.remarks, *[_UNSAVED] * self.session.saver.is_unsaved):
            room = column.rest._replace(h=theme.lines(2, theme.LABEL))
            column.top(p.paragraph(text, room, color, theme.LABEL))
        if self._medals and self._medals.asked:
            shelf = column.bottom(2 * theme.BUTTON)
            draw_medal_case(p, shelf, self._medals, self._result.new_medal)
        across = 2 if self.session.series else 3
        rows = -(-len(summary.facts) // across)
        room = column.rest.inset(0, theme.S)
        slots = room._replace(h=min(room.h, rows * theme.ITEM)).grid(across, rows or 1, theme.XS)
        for (label, value), slot in zip(summary.facts, slots, strict=False):
            top, rest = slot.cut_top(theme.CAPTION)
            p.text(label, top, theme.MUTED, theme.FINE)
            p.figure(value, rest._replace(h=min(rest.h, theme.TITLE_LINE)), theme.TEXT, theme.LARGE)

    def _chart_lines(self) -> list[ChartLine]:
        session, live = self.session, self.session.live
        lines = [
            ChartLine(
                player.name or "This game",
                theme.ACCENT if number == session.own else theme.ERROR,
                live.statistics[number],
                live.attempt(number).ticks,
            )
            for number, player in enumerate(session.players)
        ]
        lines.insert(0, lines.pop(session.own))
        if other := session.to_beat:
            is_passed = not other.doc.challenge and self._result.is_new_best
            name = "Old best" if is_passed else rival_name(other)
            lines.append(ChartLine(name, theme.WARNING, other.statistics, other.attempt.ticks))
        return lines

    def _build_tabs(self, ui: Ui, box: Box) -> None:
        session, options = self.session, self.session.options
        tables = {"best": session.records.table, "friends": session.records.friends}
        tables = {id: one for id, one in tables.items() if one.records and options.has_records}
        if tables:
            chart = "Last round" if session.series and options.first_to > 1 else "Chart"
            first = "The puzzle" if self._is_to_solve else chart
            labels = {"chart": first, "best": "Your best games", "friends": "Friends"}
            row, box = box.cut_top(theme.ROW, theme.S)
            tabs = {id: labels[id] for id in ("chart", *tables)}
            segments(ui, row, "show", tabs, self.tab, partial(setattr, self, "tab"))
        if self.tab in tables:
            build_table(ui, tables[self.tab], box, self._result.record)
        elif self._is_to_solve:
            ui.p.rect(box, theme.PANEL, theme.RADIUS)
            draw_level_card(
                ui.p, session.doc, box.inset(theme.S), session.doc.name, seed=session.match.seed
            )
        else:
            draw_game_chart(ui.p, box, self._chart_lines())

    def _build_challenge(self, ui: Ui, box: Box) -> None:
        rival = self.session.options.rival
        if (replay := self._result.replay) and self.session.options.has_records:
            label = "Send one back" if rival and rival.doc.challenge else "Challenge a friend"
            tip = "Copies a code with which a friend races this game"

            def share() -> None:
                self.host.push(ChallengeShare(self.host, replay))

            button(
                ui, box, "challenge", label, share, "share", shortcut="Ctrl+E", tip=tip, chosen=True
            )

    def build(self, ui: Ui) -> None:
        answers = self._answers()
        if self.session.can_undo:
            undo = Shortcut("Undo", partial(self.answer, self.game.undo))
            ui.shortcuts |= dict.fromkeys(UNDO_KEYS, undo)
        if self._is_settling and ui.on_top:
            ui.animate()
        self.focus = self.focus or answers[0].id
        row, body = dialog(ui, self._summary.headline, *_SIZE).cut_bottom(theme.BUTTON, theme.M)
        left, right = body.cut_left(_FIGURES_WIDTH, theme.M)
        self._draw_figures(ui.p, left)
        self.buttons(ui, row, *answers)
        self._build_challenge(ui, row._replace(w=_CHALLENGE_WIDTH))
        if commands := self._commands():
            place, right = right.cut_bottom(theme.CONTROL, theme.S)
            command_row(ui, place, commands)
        if self._idea and (self._idea.found or self._idea.is_thinking):
            strip, right = right.cut_top(STRIP_HEIGHT, theme.S)
            if told := self._idea.found:
                title = "You found another way. Its own idea" if told.was_missed else "The idea"
                draw_idea_strip(ui.p, told.idea, title, strip)
        self._build_tabs(ui, right)
        if self._celebration and ui.on_top:
            self._celebration.draw(ui, ui.p.canvas.centred(*_SIZE))
