"""Clear rules that promise nothing, and break what the bundled ones promise."""

from game.engine.rules.clears import ClearRule, color_rule, full_rows


def blast(board, rules):
    """A full row takes the rows above and below with it."""
    cells, clears = full_rows(board, rules)
    stride = board.grid.stride
    return (cells | cells << stride | cells >> stride) & board.filled, clears


def squares(cells, grid, rules):
    """Two by two of one colour. Squares may overlap."""
    pairs = cells & cells >> 1
    corners = pairs & pairs >> grid.stride
    lower = corners | corners << 1
    return lower | lower << grid.stride, corners.bit_count()


def red_pairs(board, rules):
    """It reads colours without saying so."""
    red = board.colors.get("#ff0000", 0) & ~board.inert
    left = red & red >> 1
    return left | left << 1, left.bit_count()


def whole_pieces(board, rules):
    """A piece goes whole once it touches the left wall, and the right wall takes single cells."""
    grid = board.grid
    pieces = [piece for piece in board.pieces if piece & grid.left_edge]
    loose = board.filled & ~sum(board.pieces) & grid.left_edge << grid.width - 1
    return sum(pieces) | loose, len(pieces) + loose.bit_count()


def far_apart(cells, grid, rules):
    """Two cells of a colour at the two ends of a row."""
    left = cells & grid.left_edge & cells >> grid.width - 1
    return left | left << grid.width - 1, left.bit_count()


NEW_CLEARS = {
    "blast": ClearRule(blast),
    "squares": color_rule(squares),
    "red-pairs": ClearRule(red_pairs),
    "whole-pieces": ClearRule(whole_pieces),
    "far-apart": color_rule(far_apart),
}
