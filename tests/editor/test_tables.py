"""The pages for scoring and attack."""

from game.formats.documents import bundled_mode
from tests.support.boards import level_doc


def controls(user, doc, page):
    user.app.edit(doc)
    user.click("tab:rules", f"page:{page}")
    user.app.build()
    return user.app.ui.controls


def test_minis_have_a_row_only_where_spins_go_by_corners(user):
    assert "minis:0" not in controls(user, level_doc(scoring="modern-2"), "scoring")
    assert "minis:0" in controls(user, level_doc(scoring="modern", spin="both"), "scoring")
    user.enter("minis:2", "450")  # The numbers before it stay what a mini was paid.
    assert user.screen.session.level.rules.scoring.minis == (0, 100, 450)


def test_a_superseded_table_is_offered_only_to_a_level_that_has_it(user):
    assert "scoring:modern" in controls(user, level_doc(scoring="modern"), "scoring")
    assert "scoring:modern" not in controls(user, level_doc(scoring="retro"), "scoring")


def test_the_attack_page_unfolds_as_it_is_filled_in(user):
    folded = {"holds_all_clear", "carries_points", "growth_after"}
    assert folded.isdisjoint(controls(user, level_doc(mode="versus", attack={}), "attack"))
    for field, value in (("all_clear", 5), ("points", 100), ("growth", 50), ("growth_after", 30)):
        user.enter(field, value)
    user.click("holds_all_clear", "carries_points")
    table = user.screen.session.level.rules.attack
    assert (table.holds_all_clear, table.carries_points) == (True, True)
    assert user.sees("5 rows")
    assert user.sees("Attack is doubled at 2:30, and tripled at 4:30.")


def test_attack_is_in_cells_where_garbage_drops(user):
    controls(user, bundled_mode("pairs-duel"), "attack")
    assert user.sees("30 cells")
