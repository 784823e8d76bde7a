"""Which parts of a board can affect play. Each does, unless every rule promises to ignore it."""

from game.engine.board import Board
from game.engine.goals import GoalKind
from game.engine.rules import Rules


def colors_matter(rules: Rules, goal: GoalKind) -> bool:
    """That includes which cells are inert."""
    ignored = rules.gravity_traits.ignores_colors and goal.sees_only_cells
    return rules.matches_colors or not ignored


def pieces_matter(rules: Rules, goal: GoalKind) -> bool:
    return not (rules.gravity_traits.ignores_pieces and goal.sees_only_cells)


def lean(board: Board, rules: Rules, goal: GoalKind) -> Board:
    """The board without what cannot affect play, which is quicker to move."""
    by_color = colors_matter(rules, goal)
    return board._replace(
        pieces=board.pieces if pieces_matter(rules, goal) else (),
        colors=board.colors if by_color else {},
        marks={},
        inert=board.inert if by_color else 0,
    )
