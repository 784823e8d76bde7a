"""All that a result keeps one step away: figures, medals, chart, tables and other ways to play."""

from functools import partial

from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.ranking import BY_PIECES
from game.language import joined, tr
from game.render import theme
from game.session.ideas import IdeaSearch
from game.ui.screens.dialogs.challenge_share import ChallengeShare
from game.ui.screens.play.from_replay import race
from game.ui.screens.play.overlay import GameOverlay, StoppedGame
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.play.result_summary import Summary, compared_players, facts_of
from game.ui.screens.play.rival_panel import rival_name
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_row, dialog, segments
from game.ui.views.game_chart import ChartLine, draw_game_chart
from game.ui.views.idea_view import STRIP_HEIGHT, draw_idea_strip
from game.ui.views.medal_views import draw_medal_case
from game.ui.views.score_table import build_table
from game.ui.views.thumbnails import draw_level_card

_SIZE = 1060, 620
_FIGURES_WIDTH, _MEDALS_HEIGHT = 400, 96
_REVIEW_A_FRAME = 0.008


def replay_command(game: StoppedGame) -> list[Command]:
    host, result = game.host, game.session.result
    if not (replay := result and result.replay):
        return []
    tip = tr("Step through it, practise from any moment, or share it")

    def watch() -> None:
        host.push(ReplayScreen(host, replay))

    return [Command("replay", tr("Watch the replay"), watch, "film", "W", tip)]


def challenge_command(game: StoppedGame) -> list[Command]:
    host, result, options = game.host, game.session.result, game.session.options
    if not (options.has_records and (replay := result and result.replay)):
        return []
    is_answer = options.rival and options.rival.doc.challenge
    label = tr("Send one back") if is_answer else tr("Challenge a friend")
    tip = tr("Copies a code with which a friend races this game")

    def share() -> None:
        host.push(ChallengeShare(host, replay))

    return [Command("challenge", label, share, "share", "Ctrl+E", tip)]


class Details(GameOverlay):
    tab, focus = "chart", "replay"

    def __init__(self, game: StoppedGame, beneath: GameOverlay, summary: Summary) -> None:
        super().__init__(game)
        session = game.session
        assert session.result
        self._beneath, self._result, self._award = beneath, session.result, summary.award
        self._facts = facts_of(session)
        self._is_to_solve = session.records.ranked_by == BY_PIECES
        """The course of a puzzle makes no chart."""
        self._idea: IdeaSearch | None = None
        if session.doc.is_puzzle and session.attempt.won and isinstance(session.match, Match):
            self._idea = IdeaSearch.for_a_win(
                session.doc, Recording.of(session.match), session.hinted
            )

    def removed(self) -> None:
        if self._idea:
            self._idea.cancel()

    def answer(self, do: Do | None) -> None:
        self._beneath.answer(do)

    def update(self, seconds: float) -> None:
        if self._idea and self._idea.is_thinking:
            self._idea.poll()
            self.host.ui.animate()
        if (other := self.session.to_beat) and not other.is_done:
            other.work(_REVIEW_A_FRAME)
            self.host.ui.animate()

    def _commands(self) -> list[Command]:
        session, commands = self.session, self.other_tries()
        is_raced = session.options.has_records and not session.series
        if is_raced and (best := session.records.best_game()):
            do = partial(self.after_leaving, partial(race, self.host, best))
            tip = tr("The pieces of your best game, beside its recording")
            commands.append(Command("race", tr("Race your best"), do, "flag", tip=tip))
        return [*replay_command(self.game), *commands, *challenge_command(self.game)]

    def _draw_figures(self, p: Painter, box: Box) -> None:
        if (award := self._award).case.asked:
            shelf, box = box.cut_bottom(_MEDALS_HEIGHT, theme.S)
            draw_medal_case(p, shelf, award.case, award.medal * award.is_new)
        p.panel(box)
        column = Stack(box.inset(theme.M, theme.S), 0)
        if self.session.series:
            names = joined(
                " – ", (self.session.players[n].name for n in compared_players(self.session))
            )
            caption(p, column.top(theme.TITLE_LINE), names, RIGHT)
        height = min(theme.BUTTON, column.rest.h / len(self._facts))
        for label, value in self._facts:
            name, figure = column.top(height).cut_left(theme.BUTTON_M, theme.S)
            p.text(label, name, theme.MUTED, theme.LABEL)
            p.figure(value, figure, theme.TEXT, theme.SUBTITLE, RIGHT)

    def _chart_lines(self) -> list[ChartLine]:
        session, live = self.session, self.session.live
        lines = [
            ChartLine(
                tr("Bots")
                if player.bot and len(session.players) > 2
                else player.name or tr("This game"),
                theme.ACCENT if number == session.own else theme.ERROR,
                live.statistics[number],
                live.attempt(number).ticks,
            )
            for number, player in enumerate(session.players)
        ]
        lines.insert(0, lines.pop(session.own))
        if other := session.to_beat:
            is_passed = not other.doc.challenge and self._result.is_new_best
            name = tr("Old best") if is_passed else rival_name(other)
            lines.append(ChartLine(name, theme.WARNING, other.statistics, other.attempt.ticks))
        return lines

    def _build_tabs(self, ui: Ui, box: Box) -> None:
        session, options = self.session, self.session.options
        tables = {"best": session.records.table, "friends": session.records.friends}
        tables = {id: one for id, one in tables.items() if one.records and options.has_records}
        if tables:
            chart = tr("Last round") if session.series and options.first_to > 1 else tr("Chart")
            first = tr("The start") if self._is_to_solve else chart
            labels = {"chart": first, "best": tr("Your best games"), "friends": tr("Friends")}
            row, box = box.cut_top(theme.ROW, theme.S)
            tabs = {id: labels[id] for id in ("chart", *tables)}
            segments(ui, row, "show", tabs, self.tab, partial(setattr, self, "tab"))
        if self.tab in tables:
            build_table(ui, tables[self.tab], box, self._result.record)
        elif self._is_to_solve:
            ui.p.panel(box)
            draw_level_card(
                ui.p, session.doc, box.inset(theme.S), session.doc.name, seed=session.match.seed
            )
        else:
            draw_game_chart(ui.p, box, self._chart_lines())

    def build(self, ui: Ui) -> None:
        body = dialog(
            ui, joined(" · ", filter(None, (tr("Details"), self.session.doc.name))), *_SIZE
        )
        if commands := self._commands():
            row, body = body.cut_bottom(theme.CONTROL, theme.M)
            width = min(row.w, len(commands) * (theme.FIELD_L + theme.L))
            command_row(ui, row.cut_right(width)[0], commands)
        left, right = body.cut_left(_FIGURES_WIDTH, theme.M)
        self._draw_figures(ui.p, left)
        if self._idea and (self._idea.found or self._idea.is_thinking):
            strip, right = right.cut_top(STRIP_HEIGHT, theme.S)
            if told := self._idea.found:
                title = (
                    tr("You found another way. Its own idea") if told.was_missed else tr("The idea")
                )
                draw_idea_strip(ui.p, told.idea, title, strip)
        self._build_tabs(ui, right)
