"""Setting the targets for a level's medals."""

from editor.screens.parts.part import Workbench
from game.engine.ranking import BY_PIECES, BY_ROWS, BY_SCORE, BY_SURVIVAL, BY_TIME
from game.formats import limits
from game.formats.checks.medals import medal_problems
from game.formats.model.medals import MEDALS, MedalsDoc
from game.language import capitalized, tr, trc
from game.render import theme
from game.session.medals import MedalCase, targets_in_words
from game.ui.screens.dialogs.questions import OK, Dialog
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, problem_line
from game.ui.views.medal_views import draw_medal_case, medal_name
from game.ui.views.model_fields import Fields

_MEASURES = {
    BY_SCORE: tr("Score"),
    BY_TIME: tr("Seconds to win"),
    BY_SURVIVAL: tr("Seconds lasted"),
    BY_PIECES: tr("Pieces to win"),
    BY_ROWS: tr("Clears, or height"),
    "chain": tr("Longest chain"),
}
_STEPS = {BY_SCORE: 100, BY_TIME: 5, BY_SURVIVAL: 10}


class MedalTargets(Dialog):
    focus = "by"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.host)
        self._session = bench.session

    def _store(self, medals: MedalsDoc) -> None:
        self._session.set_fields(tr("Medals"), medals=medals)

    def build(self, ui: Ui) -> None:
        p, level = ui.p, self._session.level
        medals = level.medals
        column = Stack(dialog(ui, tr("Medals"), theme.DIALOG_S, 500), theme.S)
        self.buttons(ui, column.bottom(theme.BUTTON), OK)
        fields = Fields(ui, medals, self._store)
        fields.options(column, tr("Medals for"), "by", _MEASURES)
        for name in MEDALS:
            step = _STEPS.get(medals.by, 1)
            fields.number(
                column,
                medal_name(MEDALS.index(name) + 1),
                name,
                0,
                limits.COUNT,
                trc("no target", "None"),
                step,
            )
        for problem in [*medal_problems(level)][:1]:
            text = capitalized(problem.cause)
            problem_line(p, column.bottom(theme.lines(2)), text, False)
        if asked := targets_in_words(level):
            draw_medal_case(p, column.rest.cut_top(theme.S)[1], MedalCase(asked, len(MEDALS)))
        else:
            text = tr(
                "Without targets, a puzzle gives medals for doing without hints and undo, and a "
                "duel for the bot that is beaten. Other levels give none."
            )
            p.paragraph(text, column.rest.cut_top(theme.S)[1], size=theme.SMALL)
