"""A playtest's verdict on a whole level in words, for the editor and the command line alike."""

from collections.abc import Sequence

from game.engine.rules.level import Level
from game.engine.rules.speeds import ROW
from game.engine.timing.ticks import TICKS_PER_SECOND, pace_at
from game.language import all_of, decimal, percent, sentences, tr, trc, trn
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.goal_needs import MOST_PIECES_A_SECOND, pieces_given
from game.search.playtest.testers import AT_RANDOM, EXPERT, NEWCOMER, PRACTISED, UNSTEERED
from game.search.playtest.trials import Trial
from game.text.goals import condition_text
from game.text.numbers import clock

JUDGEMENTS = {
    Judgement.TOO_FAST: tr("Too fast to play"),
    Judgement.CANNOT_BE_FINISHED: tr("Cannot be finished"),
    Judgement.PLAYS_ITSELF: tr("Plays itself"),
    Judgement.UNPLAYABLE: tr("Unplayable"),
    Judgement.TOO_HARD: tr("Too hard for the bot"),
    Judgement.FOR_EXPERTS: tr("For experts"),
    Judgement.UNDECIDED: tr("No fault found"),
    Judgement.PLAYABLE: tr("Playable"),
}
TESTERS = {
    NEWCOMER.name: trc("simulated player", "newcomer"),
    PRACTISED.name: trc("simulated player", "practised player"),
    EXPERT.name: trc("simulated player", "expert"),
    UNSTEERED.name: trc("simulated player", "player who only drops"),
    AT_RANDOM.name: trc("simulated player", "player who steers at random"),
}
METHOD = tr("Bots with a person's reaction time and key rate are playing the real game.")
_OF_SPEED = Cause.FALLING, Cause.GARBAGE, Cause.REACTION


def _time(ticks: float) -> str:
    seconds = ticks / TICKS_PER_SECOND
    if seconds >= 2 * 3600:
        return trn("{count} hour", "{count} hours", round(seconds / 3600))
    if seconds >= 60:
        return clock(round(ticks), precise=False)
    return tr(
        "{time} s", time=decimal(round(seconds, 2 if seconds < 1 else 1 if seconds < 10 else 0))
    )


def outcome(game: Trial) -> str:
    """What a tester did, to stand beside its name."""
    pieces, time = game.pieces, _time(game.ticks)
    if game.is_won and game.reason == "goal":
        return trn(
            "won in {time}, with {count} piece",
            "won in {time}, with {count} pieces",
            pieces,
            time=time,
        )
    if game.is_won:
        return trn(
            "finished in {time}, with {count} piece",
            "finished in {time}, with {count} pieces",
            pieces,
            time=time,
        )
    if not game.is_lost:
        return trn(
            "was still playing after {count} piece",
            "was still playing after {count} pieces",
            pieces,
        )
    if game.reason == "time":
        return trn(
            "ran out of time after {count} piece, in {time}",
            "ran out of time after {count} pieces, in {time}",
            pieces,
            time=time,
        )
    if game.reason == "pieces":
        return trn(
            "ran out of pieces after {count} piece, in {time}",
            "ran out of pieces after {count} pieces, in {time}",
            pieces,
            time=time,
        )
    return trn(
        "lost after {count} piece, in {time}",
        "lost after {count} pieces, in {time}",
        pieces,
        time=time,
    )


def _played(game: Trial) -> str:
    pieces, time, player = game.pieces, _time(game.ticks), TESTERS[game.tester]
    # Translators: Here and below, {player} is a bot's name, such as "newcomer" or "expert".
    if game.is_won and game.reason == "goal":
        return trn(
            "A simulated {player} won in {time}, with {count} piece.",
            "A simulated {player} won in {time}, with {count} pieces.",
            pieces,
            player=player,
            time=time,
        )
    if game.is_won:
        return trn(
            "A simulated {player} finished in {time}, with {count} piece.",
            "A simulated {player} finished in {time}, with {count} pieces.",
            pieces,
            player=player,
            time=time,
        )
    if not game.is_lost:
        return trn(
            "A simulated {player} was still playing after {count} piece.",
            "A simulated {player} was still playing after {count} pieces.",
            pieces,
            player=player,
        )
    if game.reason == "time":
        return trn(
            "A simulated {player} ran out of time after {count} piece, in {time}.",
            "A simulated {player} ran out of time after {count} pieces, in {time}.",
            pieces,
            player=player,
            time=time,
        )
    if game.reason == "pieces":
        return trn(
            "A simulated {player} ran out of pieces after {count} piece, in {time}.",
            "A simulated {player} ran out of pieces after {count} pieces, in {time}.",
            pieces,
            player=player,
            time=time,
        )
    return trn(
        "A simulated {player} lost after {count} piece, in {time}.",
        "A simulated {player} lost after {count} pieces, in {time}.",
        pieces,
        player=player,
        time=time,
    )


def _coped(game: Trial) -> str:
    """In an endless game, to lose after a good while is to do well."""
    if not game.is_lost:
        return _played(game)
    pieces, time, player = game.pieces, _time(game.ticks), TESTERS[game.tester]
    return trn(
        "A simulated {player} lasted {time}, for {count} piece.",
        "A simulated {player} lasted {time}, for {count} pieces.",
        pieces,
        player=player,
        time=time,
    )


def _at_best(game: Trial, is_alone: bool) -> str:
    share, is_part = percent(game.share), 0 < game.share < 1
    if is_alone and is_part:
        return tr(
            "That was its best game of this stage alone, with {share} of the goal done.",
            share=share,
        )
    if is_part:
        return tr("That was its best game, with {share} of the goal done.", share=share)
    return (
        tr("That was its best game of this stage alone.")
        if is_alone
        else tr("That was its best game.")
    )


def _relieved(cause: Cause, game: Trial) -> str:
    if cause is Cause.FALLING:
        return tr("With slow pieces: {outcome}.", outcome=outcome(game))
    if cause is Cause.GARBAGE:
        return tr("Without that garbage: {outcome}.", outcome=outcome(game))
    return tr("Without that reaction: {outcome}.", outcome=outcome(game))


def stage_name(level: Level, number: int) -> str:
    if name := level.stages[number].name:
        return tr("Stage {number}, {name}", number=number + 1, name=name)
    return tr("Stage {number}", number=number + 1)


def in_stages(change: str, numbers: Sequence[int]) -> str:
    names = all_of(str(number + 1) for number in numbers)
    return trn(
        "{change} (in stage {numbers})",
        "{change} (in stages {numbers})",
        len(numbers),
        change=change,
        numbers=names,
    )


def _fast_garbage(part: Level, is_fault: bool) -> str:
    assert part.garbage
    rows, time = part.garbage.rows, tr("{time} s", time=part.garbage.every_seconds)
    if is_fault:
        return trn(
            "Garbage comes too fast: {count} row every {time}.",
            "Garbage comes too fast: {count} rows every {time}.",
            rows,
            time=time,
        )
    return trn(
        "Garbage comes fast: {count} row every {time}.",
        "Garbage comes fast: {count} rows every {time}.",
        rows,
        time=time,
    )


def _fast_reaction(part: Level, is_fault: bool) -> str:
    timed = (one for one in part.rules.reactions if one.every_ticks)
    one = min(timed, key=lambda one: one.every_ticks)
    name, time = one.name, _time(one.every_ticks)
    if name and is_fault:
        return tr('The reaction "{name}" runs too often: every {time}.', name=name, time=time)
    if name:
        return tr('The reaction "{name}" runs often: every {time}.', name=name, time=time)
    if is_fault:
        return tr("A reaction runs too often: every {time}.", time=time)
    return tr("A reaction runs often: every {time}.", time=time)


def _fast_fall(part: Level, level: int) -> str:
    pace = pace_at(part.rules, level)
    falls = tr("At speed level {level}, pieces land at once.", level=level)
    if pace.fall < ROW * 10:
        falls = trn(
            "At speed level {level}, pieces fall {count} row a second.",
            "At speed level {level}, pieces fall {count} rows a second.",
            round(pace.fall * TICKS_PER_SECOND / ROW),
            level=level,
        )
    if not part.mode_traits.has_grid:
        return falls
    if not pace.lock_ticks:
        return sentences(falls, tr("They lock as they land."))
    return sentences(falls, tr("They lock {time} after landing.", time=_time(pace.lock_ticks)))


def _short_time(part: Level, found: Finding) -> str:
    limit, pieces = _time((part.time_limit or 0) * TICKS_PER_SECOND), found.needed
    if found.is_certain and part.mode_traits.has_grid:
        return trn(
            "The goal takes at least {count} piece in {time}, "
            "and no hands keep up more than {most} a second.",
            "The goal takes at least {count} pieces in {time}, "
            "and no hands keep up more than {most} a second.",
            pieces,
            time=limit,
            most=MOST_PIECES_A_SECOND,
        )
    if found.is_certain:
        return trn(
            "The goal takes at least {count} piece in {time}, and they do not come so fast.",
            "The goal takes at least {count} pieces in {time}, and they do not come so fast.",
            pieces,
            time=limit,
        )
    if not found.needed:
        return tr("The time limit is tight.")
    needed = _time(found.needed * TICKS_PER_SECOND)
    return tr(
        "The limit is {limit}, and a simulated expert needs about {time}.", limit=limit, time=needed
    )


def _short_limit(part: Level, found: Finding) -> str:
    if found.allowed:
        return sentences(
            _rows_a_piece(part, found), tr("Even stood on end, the average piece is shorter.")
        )
    if found.cause is Cause.TIME:
        return _short_time(part, found)
    pieces, given = found.needed, pieces_given(part) or 0
    if found.is_certain:
        return trn(
            "The goal takes at least {count} piece, and the level gives {given}.",
            "The goal takes at least {count} pieces, and the level gives {given}.",
            pieces,
            given=given,
        )
    return trn(
        "A simulated expert needs about {count} piece, and the level gives {given}.",
        "A simulated expert needs about {count} pieces, and the level gives {given}.",
        pieces,
        given=given,
    )


def _stalled(part: Level, found: Finding, game: Trial) -> str:
    game = found.relieved or game
    assert game.stall
    _, pieces, reached, share, is_dry = game.stall
    goal, player = condition_text(part.goals[found.condition], part.rules), TESTERS[game.tester]
    if share:
        said = [
            tr(
                "Progress towards “{goal}” stops at {amount}.",
                goal=goal,
                amount=reached or percent(share),
            )
        ]
    else:
        said = [tr("There is no progress towards “{goal}”.", goal=goal)]
    said.append(
        trn(
            "A simulated {player} came no nearer in {count} piece.",
            "A simulated {player} came no nearer in {count} pieces.",
            pieces,
            player=player,
        )
    )
    if is_dry:
        said.append(tr("There was nothing on the board that counts for it."))
    if found.judgement is Judgement.UNDECIDED:
        said.append(tr("That proves nothing for such a goal, so play it yourself to see."))
    return sentences(*said)


def _topped_out(part: Level, game: Trial) -> str:
    if not game.pieces:
        return tr("The stack reaches the top before the first piece.")
    if game.cells_cleared or part.rules.never_clears:
        return tr("The stack reaches the top every time.")
    return tr("Nothing clears, so the stack reaches the top every time.")


def _cause(level: Level, found: Finding, game: Trial) -> str:
    part = level if found.stage is None else level.parts[found.stage]
    match found.cause:
        case Cause.FALLING:
            return _fast_fall(part, game.speed_level)
        case Cause.GARBAGE:
            return _fast_garbage(part, found.judgement.is_fault)
        case Cause.REACTION:
            return _fast_reaction(part, found.judgement.is_fault)
        case Cause.TIME | Cause.PIECES:
            return _short_limit(part, found)
        case Cause.NO_PROGRESS:
            return _stalled(part, found, game)
        case Cause.RULES:
            return tr("The goal can never be met: {cause}.", cause=found.detail)
        case Cause.QUEUE:
            return tr("The prover tried every way to play these pieces, and none wins.")
        case Cause.NO_END:
            return tr("It has no goal or limit that ends it, so the next stage is never reached.")
        case Cause.STACK:
            return _topped_out(part, game)
    return tr("It needs no skill.")


def _only_dropping(level: Level, found: Finding) -> str:
    good, games = found.unsteered
    if level.goals_in_play.can_be_met:
        return trn(
            "Only dropping pieces won {good} of {count} game.",
            "Only dropping pieces won {good} of {count} games.",
            games,
            good=good,
        )
    return trn(
        "Only dropping pieces kept the tower up in {good} of {count} game.",
        "Only dropping pieces kept the tower up in {good} of {count} games.",
        games,
        good=good,
    )


def _rows_a_piece(level: Level, found: Finding) -> str:
    pieces, rows = found.allowed, decimal(level.goals_in_play[0].target / found.allowed, ".1f")
    return trn(
        "The limits leave an expert {count} piece, so each must add {rows} rows.",
        "The limits leave an expert {count} pieces, so each must add {rows} rows.",
        pieces,
        rows=rows,
    )


def _of_a_tower(level: Level, found: Finding) -> str:
    return sentences(
        tr("There is time to steer."),
        _only_dropping(level, found),
        _rows_a_piece(level, found) if found.allowed and level.goals_in_play[0].target else "",
        tr("The playtest does not build towers, so play it to see how hard it is."),
    )


def _without_trouble(level: Level, found: Finding, game: Trial) -> str:
    if not level.mode_traits.has_grid:
        return _of_a_tower(level, found)
    if found.judgement is Judgement.UNDECIDED:
        return tr(
            "The bots did not win, but they are poor at puzzles, spins and long chains, so that "
            "proves nothing. Play it yourself to see."
        )
    if found.is_certain and not game.is_won:
        return tr(
            "It can be won, as a solution shows. The bots did not find the way by themselves."
        )
    coping = (one for one in found.best_games if one.tester in found.coping)
    return sentences(
        tr("There is time to play it, and it takes skill."),
        _coped(next(coping, game)),
        tr("The bots played with no opponent.") if level.mode_traits.has_opponent else "",
    )


def reason(level: Level, found: Finding) -> str:
    if not (game := found.proof):
        return tr("It was won as a part of the whole level.")
    if not found.cause:
        return _without_trouble(level, found, game)
    said, has_grid = [_cause(level, found, game)], level.mode_traits.has_grid
    if found.judgement is Judgement.PLAYS_ITSELF and not has_grid:
        said.append(_only_dropping(level, found))
    elif found.judgement is Judgement.PLAYS_ITSELF:
        said += _played(game), tr("Other games went the same way.")
    elif found.judgement is Judgement.FOR_EXPERTS and has_grid:
        said += _played(game), tr("But an expert copes.")
    elif not has_grid and found.cause is Cause.FALLING:
        said.append(
            tr("That leaves a practised player no time for two keys.")
            if found.judgement is Judgement.FOR_EXPERTS
            else tr("That leaves even an expert no time for two keys.")
        )
    elif not (found.is_certain or found.needed or found.cause is Cause.NO_PROGRESS):
        said += _played(game), _at_best(game, found.alone is not None and len(level.stages) > 1)
        if found.relieved and found.cause in _OF_SPEED:
            said.append(_relieved(found.cause, found.relieved))
    if found.judgement is Judgement.TOO_HARD:
        said.append(tr("A person may do better."))
    return sentences(*said)


def after_change(before: Finding, found: Finding) -> str:
    """How the changed level went."""
    needed_no_skill = before.judgement is Judgement.PLAYS_ITSELF
    if not found.best_games:
        good, games = found.unsteered
        if games and needed_no_skill:
            return trn(
                "With it, only dropping pieces succeeds in {good} of {count} game.",
                "With it, only dropping pieces succeeds in {good} of {count} games.",
                games,
                good=good,
            )
        return tr("With it, the playtest finds no fault.")
    if found.judgement.wants_change:
        return tr(
            "That mends this fault. The next verdict is: {verdict}.",
            verdict=JUDGEMENTS[found.judgement],
        )
    if found.judgement is Judgement.UNDECIDED:
        return tr("That mends this fault, though the bots still do not win.")
    coping = [game for game in found.best_games if game.tester in found.coping]
    if not coping and found.is_certain:
        return tr("With it, the prover finds a win.")
    if (more := found.practice) and not any(game.end == "stopped" for game in more):
        won, games = sum(game.is_won for game in more), len(more)
        return trn(
            "With it, a simulated practised player won {won} of {count} game.",
            "With it, a simulated practised player won {won} of {count} games.",
            games,
            won=won,
        )
    coped = _coped([*coping, found.best_games[-1]][0])
    if needed_no_skill:
        return sentences(tr("With it, careless play fails."), coped)
    return tr("With it: {result}", result=coped)
