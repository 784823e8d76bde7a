"""A playtest's verdict on a whole level in words, for the editor and the command line alike."""

from collections.abc import Sequence

from game.engine.rules.level import Level
from game.engine.rules.speeds import ROW
from game.engine.timing.ticks import TICKS_PER_SECOND, pace_at
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.goal_needs import MOST_PIECES_A_SECOND, pieces_given
from game.search.playtest.testers import AT_RANDOM, EXPERT, NEWCOMER, PRACTISED, UNSTEERED
from game.search.playtest.trials import Trial
from game.text.goals import condition_text
from game.text.numbers import clock, counted

JUDGEMENTS = {
    Judgement.TOO_FAST: "Too fast to play",
    Judgement.CANNOT_BE_FINISHED: "Cannot be finished",
    Judgement.PLAYS_ITSELF: "Plays itself",
    Judgement.UNPLAYABLE: "Unplayable",
    Judgement.TOO_HARD: "Too hard for the bot",
    Judgement.FOR_EXPERTS: "For experts",
    Judgement.UNDECIDED: "No fault found",
    Judgement.PLAYABLE: "Playable",
}
TESTERS = {
    NEWCOMER.name: "newcomer",
    PRACTISED.name: "practised player",
    EXPERT.name: "expert",
    UNSTEERED.name: "player who only drops",
    AT_RANDOM.name: "player who steers at random",
}
METHOD = "Bots with a person's reaction time and key rate are playing the real game."
_WITHOUT = {
    Cause.FALLING: "With slow pieces",
    Cause.GARBAGE: "Without that garbage",
    Cause.REACTION: "Without that reaction",
}


def _time(ticks: float) -> str:
    seconds = ticks / TICKS_PER_SECOND
    if seconds >= 2 * 3600:
        return counted(round(seconds / 3600), "hour")
    if seconds >= 60:
        return clock(round(ticks), precise=False)
    return f"{round(seconds, 2 if seconds < 1 else 1 if seconds < 10 else 0):g} s"


def outcome(game: Trial) -> str:
    """What a tester did, to follow its name."""
    pieces = counted(game.pieces, "piece")
    if game.is_won:
        ended = "won" if game.reason == "goal" else "finished"
        return f"{ended} in {_time(game.ticks)}, with {pieces}"
    if not game.is_lost:
        return f"was still playing after {pieces}"
    ended = {"time": "ran out of time", "pieces": "ran out of pieces"}.get(game.reason, "lost")
    return f"{ended} after {pieces}, in {_time(game.ticks)}"


def _played(game: Trial) -> str:
    return f"simulated {TESTERS[game.tester]} {outcome(game)}"


def _coped(game: Trial) -> str:
    """In an endless game, to lose after a good while is to do well."""
    if not game.is_lost:
        return _played(game)
    pieces = counted(game.pieces, "piece")
    return f"simulated {TESTERS[game.tester]} lasted {_time(game.ticks)}, for {pieces}"


def _reached(game: Trial) -> str:
    return f", with {game.share:.0%} of the goal done" if 0 < game.share < 1 else ""


def stage_name(level: Level, number: int) -> str:
    name = level.stages[number].name
    return f"Stage {number + 1}" + (f", {name}" if name else "")


def stages_named(numbers: Sequence[int]) -> str:
    *others, last = (str(number + 1) for number in numbers)
    return f"stages {', '.join(others)} and {last}" if others else f"stage {last}"


def _too_fast(part: Level, found: Finding, game: Trial) -> str:
    too = "too " * found.judgement.is_fault
    if found.cause is Cause.GARBAGE:
        assert part.garbage
        rows, seconds = part.garbage.rows, part.garbage.every_seconds
        return f"Garbage comes {too}fast: {counted(rows, 'row')} every {seconds} s."
    if found.cause is Cause.REACTION:
        timed = (one for one in part.rules.reactions if one.every_ticks)
        one = min(timed, key=lambda one: one.every_ticks)
        name = f'The reaction "{one.name}"' if one.name else "A reaction"
        return f"{name} runs {too}often: every {_time(one.every_ticks)}."
    pace = pace_at(part.rules, game.speed_level)
    speed = pace.fall * TICKS_PER_SECOND / ROW
    is_instant, delay = pace.fall >= ROW * 10, _time(pace.lock_ticks)
    falls = "land at once" if is_instant else f"fall {speed:.0f} rows a second"
    locks = f" and lock {delay} after landing" if pace.lock_ticks else " and lock as they land"
    return f"At speed level {game.speed_level}, pieces {falls}{locks * part.mode_traits.has_grid}."


def _short_limit(part: Level, found: Finding) -> str:
    if found.allowed:
        return f"{_rows_a_piece(part, found)} Even stood on end, the average piece is shorter."
    if found.cause is Cause.TIME:
        limit = _time((part.time_limit or 0) * TICKS_PER_SECOND)
        if found.is_certain:
            rate = f", and no hands keep up more than {MOST_PIECES_A_SECOND} a second"
            rate = rate if part.mode_traits.has_grid else ", and they do not come so fast"
            return f"The goal takes at least {found.needed:,} pieces in {limit}{rate}."
        if not found.needed:
            return "The time limit is tight."
        needed = _time(found.needed * TICKS_PER_SECOND)
        return f"The limit is {limit}, and a simulated expert needs about {needed}."
    takes = "The goal takes at least" if found.is_certain else "A simulated expert needs about"
    return f"{takes} {counted(found.needed, 'piece')}, and the level gives {pieces_given(part):,}."


def _stalled(part: Level, found: Finding, game: Trial) -> str:
    game = found.relieved or game
    assert game.stall
    _, pieces, reached, share, is_dry = game.stall
    goal = f"“{condition_text(part.goals[found.condition], part.rules)}”"
    if share:
        text = f"Progress towards {goal} stops at {f'{reached:,}' if reached else f'{share:.0%}'}."
    else:
        text = f"There is no progress towards {goal}."
    text += f" A simulated {TESTERS[game.tester]} came no nearer in {counted(pieces, 'piece')}"
    text += ", with nothing on the board that counts for it." if is_dry else "."
    is_open = found.judgement is Judgement.UNDECIDED
    return text + " That proves nothing for such a goal, so play it yourself to see." * is_open


def _cause(level: Level, found: Finding, game: Trial) -> str:
    part = level if found.stage is None else level.parts[found.stage]
    if found.cause in _WITHOUT:
        return _too_fast(part, found, game)
    if found.cause in (Cause.TIME, Cause.PIECES):
        return _short_limit(part, found)
    if found.cause is Cause.NO_PROGRESS:
        return _stalled(part, found, game)
    is_barren = game.pieces and not (game.cells_cleared or part.rules.never_clears)
    return {
        Cause.RULES: f"The goal can never be met: {found.detail}.",
        Cause.QUEUE: "The prover tried every way to play these pieces, and none wins.",
        Cause.NO_END: "It has no goal or limit that ends it, so the next stage is never reached.",
        Cause.STACK: ("Nothing clears, so the" if is_barren else "The")
        + " stack reaches the top "
        + ("every time." if game.pieces else "before the first piece."),
        Cause.NO_SKILL: "It needs no skill.",
        None: "",
    }[found.cause]


def _only_dropping(level: Level, found: Finding) -> str:
    good, games = found.unsteered
    did = "won" if level.goals_in_play.can_be_met else "kept the tower up in"
    return f"Only dropping pieces {did} {good or 'none'} of {games} games."


def _rows_a_piece(level: Level, found: Finding) -> str:
    pieces, rows = counted(found.allowed, "piece"), level.goals_in_play[0].target / found.allowed
    return f"The limits leave an expert {pieces}, so each must add {rows:.1f} rows."


def _of_a_tower(level: Level, found: Finding) -> str:
    sentences = ["There is time to steer.", _only_dropping(level, found)]
    if found.allowed and level.goals_in_play[0].target:
        sentences.append(_rows_a_piece(level, found))
    return " ".join(
        [*sentences, "The playtest does not build towers, so play it to see how hard it is."]
    )


def _without_trouble(level: Level, found: Finding, game: Trial) -> str:
    if not level.mode_traits.has_grid:
        return _of_a_tower(level, found)
    if found.judgement is Judgement.UNDECIDED:
        return (
            "The bots did not win, but they are poor at puzzles, spins and long chains, so that "
            "proves nothing. Play it yourself to see."
        )
    if found.is_certain and not game.is_won:
        return "It can be won, as a solution shows. The bots did not find the way by themselves."
    coping = (one for one in found.best_games if one.tester in found.coping)
    text = f"There is time to play it, and it takes skill. A {_coped(next(coping, game))}."
    return text + " The bots played with no opponent." * level.mode_traits.has_opponent


def reason(level: Level, found: Finding) -> str:
    if not (game := found.proof):
        return "It was won as a part of the whole level."
    if not found.cause:
        return _without_trouble(level, found, game)
    sentences = [_cause(level, found, game)]
    if found.judgement is Judgement.PLAYS_ITSELF and not level.mode_traits.has_grid:
        sentences.append(_only_dropping(level, found))
    elif found.judgement is Judgement.PLAYS_ITSELF:
        sentences.append(f"A {_played(game)}. Other games went the same way.")
    elif found.judgement is Judgement.FOR_EXPERTS and level.mode_traits.has_grid:
        sentences.append(f"A {_played(game)}, but an expert copes.")
    elif not level.mode_traits.has_grid and found.cause is Cause.FALLING:
        whom = (
            "a practised player" if found.judgement is Judgement.FOR_EXPERTS else "even an expert"
        )
        sentences.append(f"That leaves {whom} no time for two keys.")
    elif not (found.is_certain or found.needed or found.cause is Cause.NO_PROGRESS):
        is_alone = found.alone is not None and len(level.stages) > 1
        best = "In its best game of this stage alone" if is_alone else "At best"
        sentences.append(f"{best}, a {_played(game)}{_reached(game)}.")
        if found.relieved and found.cause in _WITHOUT:
            sentences.append(f"{_WITHOUT[found.cause]} it {outcome(found.relieved)}.")
    if found.judgement is Judgement.TOO_HARD:
        sentences.append("A person may do better.")
    return " ".join(sentences)


def after_change(before: Finding, found: Finding) -> str:
    """How the changed level went."""
    if not found.best_games:
        good, games = found.unsteered
        dropping = f"only dropping pieces succeeds in {good or 'none'} of {games} games"
        is_about_skill = games and before.judgement is Judgement.PLAYS_ITSELF
        return f"With it, {dropping if is_about_skill else 'the playtest finds no fault'}."
    if found.judgement.wants_change:
        return f"That mends this fault. The next verdict is: {JUDGEMENTS[found.judgement].lower()}."
    if found.judgement is Judgement.UNDECIDED:
        return "That mends this fault, though the bots still do not win."
    coping = [game for game in found.best_games if game.tester in found.coping]
    if not coping and found.is_certain:
        return "With it, the prover finds a win."
    if (more := found.practice) and not any(game.end == "stopped" for game in more):
        won = f"{sum(game.is_won for game in more)} of {counted(len(more), 'game')}"
        return f"With it, a simulated {TESTERS[PRACTISED.name]} won {won}."
    skill = "careless play fails, but " * (before.judgement is Judgement.PLAYS_ITSELF)
    return f"With it, {skill}a {_coped([*coping, found.best_games[-1]][0])}."
