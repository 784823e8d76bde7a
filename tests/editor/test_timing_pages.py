"""The controls for speeds, locking, dealing, entry and what garbage is made of."""

import pytest

from editor.model.rules.speed_table import SPEED, in_force, with_value
from game.engine.timing.ticks import pace_at
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.model.json_data import to_data
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.model.suited_rules import with_entry_moved
from game.formats.sources import read_text
from tests.support.boards import level_doc


def on_page(user, page, doc):
    user.app.edit(doc)
    user.click("tab:rules", f"page:{page}")


def saved(user):
    loaded = read_text(write_json(user.screen.document()))
    assert loaded.warnings == []
    return loaded.document


def controls(user):
    user.app.build()
    return set(user.app.ui.controls)


def paces(rules):
    return [pace_at(to_rules(rules), level) for level in range(1, 100)]


@pytest.mark.parametrize("rules", [RulesDoc(lock_delay=410), bundled_mode("plummet").rules])
def test_the_table_that_is_shown_is_the_one_that_is_played(rules):
    rows = [{"level": level, **values} for level, values in in_force(rules).items()]
    assert paces(RulesDoc(speeds=rows)) == paces(rules)


def test_a_typed_speed_keeps_the_usual_curve_where_that_is_faster():
    usual = RulesDoc()
    edited = usual.changed(speeds=with_value(usual, 2, SPEED, 2.5))
    falls = [pace.fall for pace in paces(edited)]
    assert (falls[:4], paces(edited)[4:]) == ([10_000, *[25_000] * 3], paces(usual)[4:])
    instant = edited.changed(speeds=with_value(edited, 10, SPEED, "instant"))
    assert {row[SPEED] for level, row in in_force(instant).items() if level >= 10} == {"instant"}


def test_speeds_and_delays_are_typed_for_a_level_and_taken_back(user):
    on_page(user, "timing", level_doc())
    user.screen.focus = "speeds"
    user.keys("Down", "Down")
    user.enter("speeds:rows_per_second", "Instant")
    user.enter("speeds:entry_delay", 300)
    user.enter("speeds:rows_per_second", "0")
    assert user.sees("A speed is a number from 0.01")
    row = {"level": 3, "rows_per_second": "instant", "entry_delay": 300}
    assert to_data(saved(user).rules)["speeds"] == [row]
    user.click("speeds:rows_per_second:less")
    assert saved(user).rules.speeds[0].rows_per_second == 1200
    user.click("table:instant", "table:usual", "speeds:lock_delay:more", "speeds:remove")
    assert saved(user).rules == RulesDoc()


def test_a_stage_has_its_own_timing_and_can_go_back_to_the_usual_speeds(user):
    stages = [{"goal": {"kind": "rows", "count": 1}}, {}]
    on_page(user, "timing", level_doc(speeds=[{"level": 1, "rows_per_second": 9}], stages=stages))
    user.click("stage:2", "table:usual", "drop_key", "down_locks", "pieces_per_level:more")
    first, second = (part.rules for part in to_level(saved(user)).parts)
    assert (len(first.speeds), first.drop_key, first.pieces_per_level) == (1, "lock", 0)
    assert (second.speeds, second.drop_key, second.pieces_per_level) == ((), "land", 1)


def test_a_tower_is_offered_only_what_it_uses(user):
    on_page(user, "timing", bundled_mode("tower"))
    unused = {"speeds:lock_delay", "seconds_per_level", "drop_key", "page:entry"}
    assert not unused & controls(user)
    user.click("table:master")
    assert saved(user).rules.speeds[-1].rows_per_second == "instant"


def test_the_entry_is_clicked_or_moved_by_keys_and_goes_when_pieces_are_placed(user):
    on_page(user, "entry", level_doc(size=(6, 11)))
    user.drag(user.box("entry_at").grid(6, 12)[6 * 3 + 1])
    assert saved(user).rules.entry_at == (1, 2)
    user.keys("Right", "Up")
    assert saved(user).rules.entry_at == (2, 1)
    user.click("page:basics", "entry")
    assert user.sees("no longer marked")
    assert saved(user).rules.entry_at is None


@pytest.mark.parametrize(
    ("place", "well", "moved"),
    [((4, 0), (24, 24), (11, 0)), ((5, 0), (24, 24), (12, 0)), ((9, 15), (6, 8), (5, 7))],
)
def test_the_entry_follows_the_size_of_the_well(place, well, moved):
    assert with_entry_moved(RulesDoc(entry_at=place), (10, 20), well).entry_at == moved


def test_a_control_is_shown_only_where_it_applies(user):
    on_page(user, "basics", level_doc())
    user.click("clear:groups")
    assert {"match", "memory"} & controls(user) == {"match"}
    user.click("clear:bridges", "deal:less", "memory:more")
    assert {"match", "memory"} & controls(user) == {"memory"}
    user.click("deal:more", "clear:rows", "page:more")
    assert "opening_colors" not in controls(user)
    assert saved(user).rules == RulesDoc()


def test_an_opponents_garbage_can_be_coloured_and_special(user):
    on_page(user, "garbage", level_doc(mode="versus"))
    assert not {"special", "colored"} & controls(user)
    on_page(
        user,
        "garbage",
        level_doc("pairs", mode="versus", clear="groups", specials=[{"name": "ice"}]),
    )
    user.click("special", "special_share:less", "colored")
    plan = to_level(user.screen.document()).garbage
    assert (plan.special, plan.special_share, plan.colored) == ("ice", 90, True)


def test_spins_by_corners_bring_the_table_that_pays_for_minis(user):
    on_page(user, "more", level_doc(scoring="modern"))
    user.click("spin")
    assert user.sees("a row for minis")
    assert saved(user).rules == RulesDoc(spin="corners", scoring="modern-2")
