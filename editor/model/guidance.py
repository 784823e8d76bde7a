"""Where a design opens, and what its designer might do next."""

from enum import Enum, auto
from typing import NamedTuple

from editor.model.drafts import Draft, is_blank, shapes_in
from editor.model.edit_session import EditPosition, EditSession, Tab
from game.formats.model.level import LevelDoc
from game.language import sentences, tr

_OF_A_COPY = {
    Tab.SHAPES: tr("This copy is yours. Change the shapes, try it, and share it."),
    Tab.BOARD: tr("This copy is yours. Change the board, try it, and share it."),
    Tab.STAGES: tr("This copy is yours. Change the stages, try it, and share it."),
}
_OF_A_TILING = tr("This copy is yours. Change the outline, try it, and share it.")
_WITHOUT_A_GOAL = {
    Tab.SHAPES: tr("These are the shapes that your level gives the player."),
    Tab.BOARD: tr("Paint what lies in the well when the level starts, or leave it empty."),
    Tab.RULES: tr("Choose what clears and what falls. The pictures show each rule."),
    Tab.GOAL: tr("Choose what wins. Without a goal, the player keeps going for a high score."),
}


class Headway(Enum):
    """How far the designer has got with the design as it now is."""

    UNTOUCHED_COPY = auto()
    UNTRIED = auto()
    TRIED = auto()
    WON = auto()


class NextStep(NamedTuple):
    text: str
    tab: Tab | None = None
    """The one to go on to."""
    is_ready_to_share: bool = False


def is_tiling(level: LevelDoc) -> bool:
    return any(goal.traits.fills_well for goal in level.conditions)


def opening_place(level: LevelDoc, is_copy: bool) -> EditPosition:
    """A copy that is there to be changed opens on what makes it that level."""
    if level.stages and level.mode_traits.has_grid:
        drawn = (n for n, stage in enumerate(level.stages) if stage.board and stage.board.rows)
        stage = 0 if level.board.rows else next(drawn, None)
        has_board = is_copy and stage is not None
        return EditPosition(Tab.BOARD, stage=stage) if has_board else EditPosition(Tab.STAGES, 0, 0)
    is_of_shapes = is_copy and level.mode_traits.has_opponent and not level.board.rows
    return EditPosition(Tab.SHAPES if is_of_shapes else Tab.BOARD)


def has_no_cell(draft: Draft) -> bool:
    return all(map(is_blank, shapes_in(draft).shapes))


def _for_a_set(headway: Headway) -> NextStep:
    if headway in (Headway.TRIED, Headway.WON):
        return NextStep(tr("Add more shapes, share them with a friend, or make a level of them."))
    return NextStep(tr("Press Try to play with what you have drawn."))


def next_step(session: EditSession, headway: Headway, is_in_pack: bool) -> NextStep:
    level, tab = session.whole, session.place.tab
    if tab is Tab.SHAPES and has_no_cell(session.draft):
        return NextStep(tr("Draw a shape, then press Try to play with it. Any shape will do."))
    if not isinstance(level, LevelDoc):
        if tab is Tab.SHAPES:
            return _for_a_set(headway)
        level = session.whole_level
    if session.proof_fault() == "" or headway is Headway.WON:
        news = tr("This level can be won.") if session.proof_fault() == "" else tr("You won it.")
        if is_in_pack:
            return NextStep(sentences(news, tr("Go back to see it among the others.")))
        return NextStep(sentences(news, tr("Share it with a friend.")), is_ready_to_share=True)
    if headway is Headway.UNTOUCHED_COPY:
        home = opening_place(level, is_copy=True).tab
        return NextStep(_OF_A_TILING if is_tiling(level) else _OF_A_COPY[home])
    has_aim = level.can_be_won or level.mode_traits.has_opponent or level.medals.targets
    if not has_aim and tab in _WITHOUT_A_GOAL:
        following = {Tab.SHAPES: Tab.BOARD, Tab.GOAL: None}.get(tab, Tab.GOAL)
        return NextStep(_WITHOUT_A_GOAL[tab], following)
    then = "" if is_in_pack else tr("Then share it.")
    if level.is_puzzle:
        return NextStep(sentences(tr("Press Try and win it, to prove that it can be won."), then))
    if headway is Headway.TRIED and not (session.takes_solution or is_in_pack):
        return NextStep(tr("Change it until it plays well, then share it."), is_ready_to_share=True)
    return NextStep(sentences(tr("Press Try and see how it plays."), then))
