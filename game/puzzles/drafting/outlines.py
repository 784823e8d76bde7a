"""Drafts of tilings: pieces are laid close together, and their outline becomes the well."""

from game.engine.board.board import Board
from game.engine.board.grid import few_indices, grid_of
from game.engine.play.deal import piece_of
from game.formats import limits
from game.puzzles.briefs import Brief
from game.puzzles.drafting.draft import Draft, Effort, Move
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting

_MOST_PLACES = 300


def _shapes_for(setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> list[int]:
    """None comes twice while another is left."""
    numbers = [*brief.shapes]
    while len(numbers) < brief.pieces:
        numbers.append(min(rng.shuffled(range(len(setting.shapes))), key=numbers.count))
    return rng.shuffled(numbers)


def outline_draft(
    setting: PuzzleSetting, brief: Brief, rng: SeededRandom, effort: Effort
) -> Draft | None:
    shapes = [setting.shapes[number] for number in _shapes_for(setting, brief, rng)]
    side = min(limits.WELL_WIDTH, 2 + sum(max(shape.size) for shape in shapes))
    table, turning = grid_of(side, side), setting.rules.turning
    area, laid, slack = 0, [], (5, 3, 2)[brief.tier]
    for shape in shapes:
        own = setting.piece(shape, rng, [*setting.rules.colors])
        form, options = piece_of(shape, table, own.colors, turning).form, []
        near = table.around(area) & ~area or table.bit(side // 2, side // 2)
        for state, mask in enumerate(form.masks):
            corners = form.corners_inside(area, state) & form.blocked_corners(near, state)
            options += [(state, at, mask << at) for at in few_indices(corners)]
        if not options:
            return None
        effort.add(2 * min(len(options), _MOST_PLACES))
        options = rng.shuffled(options)[:_MOST_PLACES]
        state, at, cells = min(
            options,
            key=lambda one: (
                (table.around(area | one[2]) & ~(area | one[2])).bit_count() + rng.below(slack)
            ),
        )
        area |= cells
        laid.append((own, state, at % table.stride, at // table.stride))
    xs, ys = zip(*table.points(area), strict=True)
    width, height = (max(limits.WELL_LEAST, max(own) - min(own) + 1) for own in (xs, ys))
    grid, moves, cells = grid_of(width, height), [], 0
    for own, state, x, y in laid:
        piece = piece_of(own.form.shape, grid, own.colors, turning, own.specials)
        moves.append(Move(piece, state, (y - min(ys)) * grid.stride + x - min(xs)))
        cells |= piece.form.masks[state] << moves[-1].corner
    return Draft(Board(grid, walls=grid.well & ~cells), tuple(moves))
