"""Bundled titles whose name or witness has changed since a release, as old files hold them."""

# not shown: it only recognises names.

EARLIER_TITLES = {
    ("Capsules Duel", "Clear your twelve anchor"): ("Capsules Duel", "Clear your twelve pinned"),
    ("Cave-In", "Load the roof and stock"): ("Cave-In", "Load the roof and slide"),
    ("Clean Slate", "Tetrominoes, row gravity"): ("Clean Slate", "Leave nothing behind. Th"),
    ("Corkscrew", "Take a row away, and the"): ("Corkscrew", "Clear the top row. Then"),
    ("Corkscrew", "The slot has a lip, and"): ("Corkscrew", "Clear the top row. Then"),
    ("Demolition Day", "Tuck the first piece in."): ("Demolition Day", "Spin the first piece in"),
    ("Duel", "Fours and spins send gar"): ("Spin Duel", "Fours and spins of the T"),
    ("Far Shores", "The two blues are as far"): ("Far Shores", "Three of a colour clear,"),
    ("Flat Pack", "The vee falls apart and"): ("Flat Pack", "The V falls apart and ca"),
    ("Jailbreak", "The cell in the ring is"): ("Jailbreak", "The bolted floor has a g"),
    ("Layer Cake", "Each level layer of a pi"): ("Layer Cake", "Each flat layer of a pie"),
    ("Lean-To", "Each level layer falls b"): ("Lean-To", "Lower the cup down the l"),
    ("Leaning Stack", "Build up the open side f"): ("Leaning Stack", "Spin the first piece in,"),
    ("Lower Deck", "The second piece takes t"): ("Lower Deck", "Spin the first piece in,"),
    ("Organ Pipes", "Clear two rows early. Th"): ("Organ Pipes", "Clear two rows early, an"),
    ("Pairs Duel", "Every 70 points drop an"): ("Pairs Duel", "Every 70 points drop a c"),
    ("Rooftop Parking", "The shaft on the right h"): (
        "Rooftop Parking",
        "Whatever waits on the ro",
    ),
    ("Scaffold", "Seven pieces, and it ope"): ("Scaffold", "Seven pieces. It opens w"),
    ("Stalactite", "The last piece turns int"): ("Stalactite", "Spin the last piece into"),
    ("Strata", "Pieces come apart in lev"): ("Strata", "Pieces come apart in fla"),
    ("Top Shelf", "Anchored cells never fal"): ("Top Shelf", "Bolted cells never fall,"),
    ("Two Blows", "The third piece takes th"): ("Two Blows", "Lower the second piece a"),
    ("Versus", "Clears and chains send g"): ("Chain Duel", "Pieces fall whole after"),
    ("Vintage", "No hold, no kicks, one p"): ("Vintage", "No hold, no turning agai"),
}
"""From the name and witness that a release had to today's."""
