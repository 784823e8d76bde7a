import json
from dataclasses import replace
from random import Random

import pytest

from game.engine.board import bodies
from game.engine.inputs import Action, taps
from game.engine.match import Match
from game.engine.rules.clears import CLEARS
from game.engine.rules.gravity import GRAVITIES, Gravity, close_columns
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.families import families
from game.render.gravity_demo import demonstration
from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.bot.evaluators.placement import PLAIN, PlacementEvaluator
from game.search.bot.interface import Position, Skill
from game.search.bot.lookahead.row_tactics import row_tactics
from game.search.bot.lookahead.tree import GameState, Node
from game.search.bot.registry import BOTS, VERSUS_BOTS
from game.search.playtest import play_out
from game.search.playtest.testers import PRACTISED
from game.session.bot_seat import BotSeat
from game.text.rules import GRAVITY
from tests.support.boards import level
from tests.support.bots import LowestBot, play_in_real_time, play_trial
from tests.support.command import blockfall
from tests.support.desktop import wait_for
from tests.support.new_clears import NEW_CLEARS

GRAVITY_MODES = [*families()["gravities"].modes, "pairs", "capsules", "jewels"]


def test_the_bot_plays_levels_to_its_win():
    outcome = play_out(to_level(bundled_mode("levels")), 1, 1000)
    assert (outcome.end, 100 <= outcome.rows < 108) == ("won", True)


@pytest.mark.parametrize("mode", ["classic", "survival"])
def test_the_bot_survives_2000_pieces_in_nine_games_of_ten(mode):
    status, out, _ = blockfall("playtest", mode, "--games", 10, "--pieces", 2000, "--json")
    games = json.loads(out)["games"]
    assert (status, len(games)) == (0, 10)
    assert sum((game["end"], game["pieces"]) == ("stopped", 2000) for game in games) >= 9


def test_the_bot_builds_chains_where_colours_reward_them():
    assert play_out(to_level(bundled_mode("pairs")), 0, 120).longest_chain >= 4


def test_every_gravity_has_a_mode_a_sentence_and_its_own_demonstration():
    assert (
        {bundled_mode(name).rules.gravity for name in GRAVITY_MODES}
        == set(GRAVITY)
        == set(GRAVITIES)
    )
    assert len({str(demonstration(gravity).board.marks) for gravity in GRAVITIES}) == len(GRAVITIES)


@pytest.mark.parametrize("mode", GRAVITY_MODES)
def test_the_bot_keeps_up_in_real_time_in_every_mode(mode):
    match = Match(to_level(bundled_mode(mode)), 3)
    play_in_real_time(match, [VERSUS_BOTS["medium"]], ticks=3000)
    assert match.games[0].play.tally.pieces > 20
    assert match.games[0].rows > 0
    assert not match.over or match.games[0].end.won


def test_a_slow_hand_still_survives_the_highest_speed():
    match = Match(level(start_level=20), 3)
    play_in_real_time(match, [VERSUS_BOTS["hard"]], ticks=2000)
    assert (match.over, match.games[0].rows > 10) == (False, True)


@pytest.mark.parametrize("width", [4, 7, 40])
@pytest.mark.parametrize("gravity", GRAVITIES)
@pytest.mark.parametrize(
    "kind", ["clear-board", "clear-anchored", "rows", "score", "height", "chain"]
)
def test_every_goal_can_be_reached_under_every_gravity(kind, gravity, width):
    goal = {"kind": kind} if kind.startswith("clear") else {"kind": kind, "count": 2}
    legend = {"A": {"anchored": True}} if kind == "clear-anchored" else {}
    fields = {"size": (width, 6), "gravity": gravity, "goal": goal, "start_level": 0}
    if kind == "chain":
        shapes = [{"rows": ["#"], "color": "red"}]
        legend = {"R": {"color": "red"}, "B": {"color": "blue"}}
        puzzle = level(
            shapes,
            "B. R. B.",
            legend=legend,
            clear="groups",
            match=2,
            entry="place",
            fall="after-clear",
            **fields,
        )
        assert (play_out(puzzle, 0, 1).end == "won") == puzzle.rules.can_chain
    else:
        assert play_out(level(["#"], "AA", legend=legend, **fields), 0, 120).end == "won"


def test_a_new_bot_is_one_class_and_one_row(monkeypatch):
    monkeypatch.setitem(BOTS, "lowest", Skill(LowestBot, "Fills the lowest gap.", pace=1))
    dominoes, skill = level(["##"], size=(4, 8), goal={"kind": "rows", "count": 3}), BOTS["lowest"]
    assert play_out(dominoes, 0, 20, skill)[::4] == (6, "won")
    assert play_trial(dominoes, 0, 20, tester=PRACTISED._replace(skill=skill))[1:3] == (6, "won")

    match, warnings = Match(dominoes, 0), []
    seat = BotSeat(dominoes, skill, 0, warnings.append)
    seat.sit(match, 0)

    def has_ended():
        for _ in range(10):
            seat.tick()
            match.tick()
        return match.over or warnings

    try:
        wait_for(has_ended, "the bot's win")
    finally:
        seat.close()
    assert (warnings, match.games[0].end.won) == ([], True)


def plays_as_planned(game_level, skill, pieces=8):
    """Each plan's keys must take its piece to its target. Gives the pieces played."""
    game, bot = (
        Game(game_level, 1),
        skill._replace(effort=min(skill.effort, 200)).new_bot(game_level),
    )
    while not game.end and game.play.tally.pieces < pieces:
        plan, play = bot.plan(Position.of(game.play)), game.play
        bot.ponder()
        for one in taps(*plan.actions):
            game.apply(*one)
        assert (play.x, play.landing_row()) == (plan.target.x, plan.target.y)
        assert play.piece.parts(play.state) == play.piece.parts(plan.target.state)
        for one in taps(Action.DROP):
            game.apply(*one)
        game.skip_chain()
    return game.play.tally.pieces


def duel(**rules):
    game = level("pairs", size=(5, 10), colors=2, mode="versus", goal={"kind": "outlast"})
    return replace(game, rules=replace(game.rules, start_level=0, **rules))


@pytest.mark.parametrize(
    "rules",
    [
        *({"clear": name, "gravity": "block"} for name in NEW_CLEARS),
        *({"clear": name, "gravity": "leftward"} for name in ("rows", "groups")),
    ],
    ids=str,
)
def test_every_bot_plays_by_the_engine_under_a_rule_that_promises_nothing(rules, monkeypatch):
    for name, rule in NEW_CLEARS.items():
        monkeypatch.setitem(CLEARS, name, rule)
    stages = (*GRAVITIES["block"].movements, close_columns)
    monkeypatch.setitem(GRAVITIES, "leftward", Gravity(stages, bodies.by_cell))
    monkeypatch.delattr(PaintedBoard, "lock")
    assert [plays_as_planned(duel(**rules), skill) for skill in BOTS.values()] == [8] * len(BOTS)


def with_unknown_rule(game):
    """The engine deals it from a bag, but the gate does not know that."""
    return replace(game, rules=replace(game.rules, deal="history"))


def evaluations(game, position):
    return PlacementEvaluator(game, 0, 1).reachable(position, PLAIN, position.piece, position.spot)


def branches(game, position):
    node = Node(GameState(position.board, position.tally, (position.piece,)), 0, 0)
    return row_tactics(game, 0)[-1].expand(node, position.piece, None)


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_an_unknown_rule_sends_quiet_locks_to_the_engine_which_gives_the_same(gravity):
    random, skipped = Random(gravity), 0
    for fall in ("after-lock", "after-clear"):
        known = level(["##", "#. ##", "#.#"], size=(4, 7), gravity=gravity, fall=fall)
        unknown = with_unknown_rule(known)
        play = Match(known, 0).games[0].play
        while not play.end and play.tally.pieces < 12:
            position = Position.of(play)
            quick, plain = evaluations(known, position), evaluations(unknown, position)
            assert [(one.value, one.board_after(position)) for one in quick] == [
                (one.value, one.board) for one in plain
            ]
            skipped += sum(one.board is None for one in quick)
            if play.at_rest:
                values = (
                    [one.value for one in branches(g, position).branches] for g in (known, unknown)
                )
                assert next(values) == next(values)
            chosen = random.choice(quick)
            play = play.after_placing(chosen.state, chosen.corner)
    assert skipped > 20
    empty = Position.of(Match(known, 0).games[0].play)
    assert branches(known, empty).effort < branches(unknown, empty).effort


def test_an_unknown_rule_in_any_stage_turns_the_copy_of_the_colour_rules_off(monkeypatch):
    fields = {"size": (6, 12), "gravity": "block", "clear": "groups", "start_level": 0}
    staged = level("pairs", **fields, stages=[{"limits": {"pieces": 9}}, {}])
    first, last = staged.stages
    staged = replace(staged, stages=(first, last._replace(level=with_unknown_rule(last.level))))
    monkeypatch.delattr(PaintedBoard, "lock")
    for name in ("quick", "fallible", "hard"):
        assert plays_as_planned(with_unknown_rule(level("pairs", **fields)), BOTS[name]) == 8
        assert plays_as_planned(staged, BOTS[name]) == 8
        with pytest.raises(AttributeError, match="lock"):
            plays_as_planned(level("pairs", **fields), BOTS[name])
