"""The points for dropping a piece. They depend on its whole path, which the prover does not
search: it wins with those of the path that it takes, and rules out with the most there can be."""

from game.engine.inputs import Action
from game.engine.pieces.placement import Spot
from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.engine.rules.scoring import for_drops
from game.search.movegen.instant_fall import is_always_instant
from game.search.movegen.routes import route_from


def drops_matter(level: Level) -> bool:
    scored = (part for part in level.parts if "score" in part.goals.reads | part.fails.reads)
    tables = (part.rules.score_table for part in scored if not part.rules.hovers)
    return any(table and table.pays_for_drops for table in tables)


def on_its_route(play: Play, state: int, corner: int, spin: int | None) -> int:
    table, grid = play.rules.score_table, play.board.grid
    if not table or not table.pays_for_drops or play.hovers or is_always_instant(play.rules):
        return 0
    y, x = divmod(corner, grid.stride)
    row, soft = play.y, play.soft_rows
    for action, to in route_from(play, Spot(state, x, y), spin):
        row, soft = to.y, soft + (row - to.y) * (action is Action.DOWN)
    if play.rules.start_level and play.rules.drop_key != "lock":  # All the way is a soft drop.
        row, soft = y, soft + row - y
    return for_drops(table, soft, row - y, grid.height - row)


def at_most(play: Play, state: int, corner: int, spin: int | None) -> int:
    table = play.rules.score_table
    if not table or not play.piece or play.hovers:
        return 0
    rows = play.piece.form.ceiling - corner // play.board.grid.stride
    return max(table.soft_drop, table.hard_drop) * rows
