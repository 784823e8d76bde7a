"""The evaluators' weights, in points. One hole under a stack of rows costs about 75."""

from dataclasses import replace

from game.engine.rules.rules import Rules
from game.engine.slots import slotted


@slotted
class Weights:
    """Each is a size: an evaluator adds or subtracts it."""

    # A stack of rows, after Dellacherie's features.
    row_edge: int = 9
    """Between a filled and an empty cell side by side; below, one above the other."""
    column_edge: int = 18
    hole: int = 14
    row_with_hole: int = 24
    well_depth: int = 10
    high_cell: int = 5
    high_cell_under_entry: int = 15
    landing_height: int = 12
    cell_in_slot: int = 70
    """In the column that is kept open for an attack."""

    # A board seen from overhead.
    open_edge: int = 20
    lonely_gap: int = 25
    placed_cell: int = 9
    shape_without_room: int = 300

    # Colours seen from overhead, where a group can grow only while it has a gap beside it.
    placed_color: int = 48
    placed_pair: int = 40
    placed_single: int = 12
    placed_triple: int = 12
    walled_in_color: int = 14
    gap_by_color: int = 5
    edge_in_colors: int = 3
    lonely_gap_in_colors: int = 3

    # The shortlist: how well a cell fits in, dropped (less 1 a row) and placed from overhead.
    by_own_color: int = 8
    by_two_of_own: int = 11
    on_own_color: int = 7
    beside_own_color: int = 15
    beside_own_pair: int = 4
    beside_own_triple: int = 14

    # A stack of colours.
    pair_in_group: int = 14
    upright_pair: int = 12
    flat_pair: int = 5
    upright_triple: int = 10
    flat_triple: int = 5
    slanting_pair: int = 5
    colored_cell: int = 12
    inert_cell: int = 6
    color_change: int = 22
    """Each change of colour up a column is one more run to make before reaching below."""
    color_change_over_anchor: int = 12
    step: int = 2
    cliff: int = 6
    hole_in_colors: int = 10
    high_color: int = 20
    high_color_under_entry: int = 50
    landing_height_in_colors: int = 3

    span: int = 40
    """For each column of a stretch of one colour, times its share of the well's width."""
    blocked_entry: int = 20_000

    # Specials, by the part that the reactions and goals give them.
    blow_to_an_obstacle: int = 25
    blow_to_a_ward: int = 1500
    pest_near_ward: int = 40
    doomed_cell: int = 30
    cell_over_quarry: int = 6
    cell_level_with_quarry: int = 4
    joined_to_quarry: int = 25
    two_of_picture: int = 10
    picture_but_one: int = 15
    beside_its_merge: int = 25
    under_a_later_merge: int = 50
    best_paid_match: int = 30
    """One of the reaction that has the most points."""
    whole_score: int = 5000
    row_sent_by_reactions: int = 150
    gap_in_footing: int = 14
    quarry_out_of_reach: int = 600

    # The fit of a cell, where pictures do all the clearing.
    pair_of_a_fit: int = 20
    whole_picture: int = 50
    row_of_a_fit: int = 5

    # The goal.
    cell_left: int = 8
    """Where the whole board must go; below, where only some cells must."""
    target_left: int = 120
    cell_over_target: int = 6
    measure: int = 400
    goal_step: int = 150
    """Each spin, garbage row or other thing that a goal counts."""
    whole_failure: int = 1500
    """All that a condition which loses may count."""
    spin_clear: int = 60

    # What a lock does.
    row: int = 12
    rows_squared: int = 4
    later_phase: int = 60
    promised_phase: int = 45
    match: int = 30
    color_phase_pair: int = 60
    promised_color_phase: int = 110
    early_match: int = 90
    """One that spends a chain before it is long enough."""
    awaited_chain: int = 500
    row_sent: int = 70
    row_wasted: int = 40

    # In the prover's beam.
    beam_promised_phase: int = 150
    beam_clear: int = 40
    stage: int = 100_000


WEIGHTS = Weights()


def must_span(rules: Rules) -> bool:
    """Whether a colour clears by how far it reaches, and not by its number of cells."""
    return rules.clear_traits.by_color and not rules.clear_traits.takes_only_matches


def for_reactions(rules: Rules) -> Weights:
    if must_span(rules):
        return replace(
            WEIGHTS,
            pair_in_group=2,
            colored_cell=8,
            step=1,
            cliff=1,
            span=80,
            match=3000,
            high_color=5,
            high_color_under_entry=15,
        )
    if rules.matches_colors:
        return for_estimates(rules)
    return replace(WEIGHTS, colored_cell=40, step=1, cliff=2)


def for_estimates(rules: Rules) -> Weights:
    """A bot that seldom looks ahead does better to mind a stack's colours more, and its outline
    less. These were found by the cross-entropy method."""
    if rules.hovers or (rules.diagonals and rules.clear_traits.is_straight):
        return WEIGHTS
    if not rules.clear_traits.is_straight:
        return replace(WEIGHTS, pair_in_group=32, colored_cell=8, step=1, cliff=1)
    return replace(
        WEIGHTS,
        upright_pair=24,
        flat_pair=2,
        upright_triple=17,
        colored_cell=26,
        color_change=47,
        step=3,
        cliff=4,
        hole_in_colors=1,
        high_color=12,
        landing_height_in_colors=0,
        cell_over_target=4,
        match=75,
    )
