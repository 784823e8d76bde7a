"""How a game ended."""

from game.render import theme, words
from game.ui.box import Stack
from game.ui.keys import Key
from game.ui.screens.pause import OverGame
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.scores import draw_table
from game.ui.ui import Ui
from game.ui.widgets import button, caption, dialog


class Result(OverGame):
    def back(self) -> None:
        self.play.close()

    def key_down(self, key: Key) -> bool:
        # A last, late hard drop must not start a new game.
        return key.name == "Space" or super().key_down(key)

    def build(self, ui: Ui) -> None:
        p, screen = ui.p, self.play
        game = screen.match.games[0]
        assert game.end
        choices = screen.choices_after()
        self.focus = self.focus or next(iter(choices))
        headline, reason = words.ending(game.end)
        if screen.opponent:
            winner = screen.match.winner
            headline = (
                "A draw"
                if winner is None
                else f"{screen.names[winner]} wins".replace("You wins", "You win")
            )
            reason = " – ".join(
                f"{name} {wins}" for name, wins in zip(screen.names, screen.wins, strict=True)
            )
        table = None if screen.tested else self.app.library.scores.value.tables.get(screen.key)
        row, body = dialog(ui, headline, 900 if table else 560, 480).cut_bottom(44, theme.M)
        left, right = body.cut_left(330 if table else body.w, theme.L)
        column = Stack(left, theme.S)
        best = bool(table and len(table.records) > 1 and table.records[0] == screen.record)
        p.text(
            "A new best!" if best else reason, column.top(24), theme.ACCENT if best else theme.MUTED
        )
        score, time = ("Score", words.number(game.score, 15)), ("Time", words.clock(game.clock))
        main, other = (time, score) if table and table.by_time else (score, time)
        caption(p, column.top(26), main[0])
        p.figure(main[1], column.top(50), theme.ACCENT, 52)
        facts = [
            (f"{words.clear_noun(screen.level)}s", words.number(game.rows)),
            other,
            ("Pieces", words.number(game.play.pieces)),
            ("Longest chain", str(game.play.longest_chain)),
        ]
        for (label, value), box in zip(facts, column.rest.inset(0, 20).grid(2, 2, 16), strict=True):
            top, rest = box.cut_top(22)
            caption(p, top, label)
            p.figure(value, rest._replace(h=34), theme.TEXT, 26)
        if table:
            draw_table(p, table, right, screen.record)
        self.buttons(ui, row, choices)
        if replay := screen.replay:
            place = row._replace(w=150 if table else 44)
            button(
                ui,
                place,
                "Replay",
                lambda: self.app.push(ReplayScreen(self.app, replay)),
                "film",
                shortcut="W",
                tip="Watch or share the replay",
            )
