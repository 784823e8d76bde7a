"""The tactics' weights, in points. Those of bad things are below zero.

A row of garbage sent is worth 100. The sizes were found by the cross-entropy method, in games
with and without garbage coming in.
"""

from game.engine.slots import slotted


@slotted
class StackWeights:
    daring: int
    """Percent of the well's height up to which these weights are safe, for each lock foreseen."""

    # Gaps. One under an eave can be reached from the side; a sealed one cannot.
    run_of_gaps: int
    sealed_gap: int
    gap_under_eave: int
    row_with_sealed_gap: int
    row_with_eave: int
    cell_over_sealed_gap: int

    # The outline.
    step: int
    shaft: int
    deep_shaft: int
    cell: int

    # Rows that lack only one or two cells side by side, which one piece can finish.
    nearly_full_row: int
    slot_beside_eave: int
    """A gap of such a row, under the mouth of an eave: a piece that fills it is wedged there."""
    split_row: int
    """One with gaps in several places."""

    # Height, with the garbage that is to come.
    row_over_half: int
    rows_near_top_squared: int
    landing_height: int

    # Locks.
    row_wasted: int
    """One cleared in a way that ends back-to-back."""
    feat: int = 0
    """A clear that keeps it alive."""
    streak_kept: int = 0
    combo: int = 0
    row_sent: int = 100
    promised_phase: int = 0
    """For each two phases of the longest cascade that finishing one row would set off."""

    # Slots for a T, by the rows that it would clear. An open one still lacks its roof.
    empty_slot: int = 0
    slot_for_one: int = 0
    slot_for_two: int = 0
    row_of_open_slot: int = 0
    t_wasted: int = 0


FOR_SPINS = StackWeights(
    daring=17,
    run_of_gaps=-98,
    sealed_gap=-60,
    gap_under_eave=14,
    row_with_sealed_gap=-65,
    row_with_eave=12,
    cell_over_sealed_gap=-34,
    step=0,
    shaft=-55,
    deep_shaft=-8,
    cell=12,
    nearly_full_row=-11,
    slot_beside_eave=66,
    split_row=-69,
    row_over_half=-17,
    rows_near_top_squared=-33,
    landing_height=5,
    streak_kept=73,
    feat=19,
    row_wasted=-33,
    combo=13,
)
FOR_FOURS = StackWeights(
    daring=200,
    run_of_gaps=-32,
    sealed_gap=-69,
    gap_under_eave=-50,
    row_with_sealed_gap=-54,
    row_with_eave=-33,
    cell_over_sealed_gap=-26,
    step=-3,
    shaft=9,
    deep_shaft=-7,
    cell=4,
    nearly_full_row=10,
    slot_beside_eave=0,
    split_row=-47,
    row_over_half=-21,
    rows_near_top_squared=-44,
    landing_height=-9,
    row_wasted=-74,
)
"""A clean stack: where set-ups do not pay, or have become too risky."""
FOR_SLOTS = StackWeights(
    daring=23,
    run_of_gaps=-46,
    sealed_gap=-31,
    gap_under_eave=-41,
    row_with_sealed_gap=-37,
    row_with_eave=-28,
    cell_over_sealed_gap=-17,
    step=4,
    shaft=6,
    deep_shaft=-11,
    cell=0,
    nearly_full_row=5,
    slot_beside_eave=-27,
    split_row=-42,
    row_over_half=-15,
    rows_near_top_squared=-21,
    landing_height=-3,
    row_wasted=-86,
    feat=7,
    streak_kept=111,
    combo=23,
    empty_slot=0,
    slot_for_one=190,
    slot_for_two=289,
    row_of_open_slot=32,
    t_wasted=-70,
)
"""Where only a T spins."""
FOR_CASCADES = StackWeights(
    daring=13,
    run_of_gaps=-12,
    sealed_gap=-32,
    gap_under_eave=-38,
    row_with_sealed_gap=-6,
    row_with_eave=-21,
    cell_over_sealed_gap=14,
    step=-11,
    shaft=3,
    deep_shaft=-3,
    cell=7,
    nearly_full_row=13,
    slot_beside_eave=7,
    split_row=-90,
    row_over_half=-44,
    rows_near_top_squared=-79,
    landing_height=-6,
    row_wasted=-78,
    promised_phase=170,
)


@slotted
class ChainWeights:
    promised_phase: int = 100
    """Of the longest chain that one or two more cells would set off."""
    second_cell_needed: int = -25
    trigger_height: int = 4
    upright_pair: int = 14
    flat_pair: int = 14
    triple: int = 10
    step: int = -2
    cliff: int = -5
    inert_cell: int = -15
    cell_near_entry: int = -150
    crowding_cell: int = -40
    percent_of_well: int = 75
    """Cells beyond this crowd it."""
    early_match: int = -40
    awaited_chain: int = 600
    fired_phase: int = 130
    fired_sooner: int = 120
    """For each lock by which an awaited chain comes before the end of the search."""


FOR_CHAINS = ChainWeights()
FOR_BODY_CHAINS = ChainWeights(promised_phase=60, percent_of_well=55, early_match=-20)
