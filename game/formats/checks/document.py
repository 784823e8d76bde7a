"""Faults of any kind of document: first those in what is written, then those in its levels."""

from collections.abc import Iterable, Iterator

from game.engine.cues import MOST_PLAYERS
from game.engine.places import longest_round
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats import limits
from game.formats.checks.built_level import play_problems
from game.formats.checks.chapters import chapter_problems
from game.formats.checks.cues import why_unfit
from game.formats.checks.level import written_problems
from game.formats.checks.shape_set import set_problems
from game.formats.codecs.cue_text import read_cues
from game.formats.codecs.input_text import LONGEST_TICKS, length_of
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.model.stages import entries_in_stages
from game.formats.problems import MOST_PROBLEMS, Problem
from game.language import tr, trn


def _in_pack(of_each_level: Iterable[list[Problem]]) -> list[Problem]:
    errors: list[Problem] = []
    warnings: list[Problem] = []
    for index, problems in enumerate(of_each_level):
        for problem in problems:
            (errors if problem.is_error else warnings).append(problem.within("levels", index))
        del warnings[MOST_PROBLEMS:]
        if len(errors) >= MOST_PROBLEMS:
            break
    return errors + warnings


def _pack_problems(doc: PackDoc) -> list[Problem]:
    if not doc.levels:
        return [Problem(("levels",), tr("it is empty; a pack needs a level"))]
    if (stages := sum(len(level.stages) for level in doc.levels)) > limits.PACK_STAGES:
        cause = trn(
            "together they have {count} stage; the limit is {most}",
            "together they have {count} stages; the limit is {most}",
            stages,
            most=limits.PACK_STAGES,
        )
        return [Problem(("levels",), cause)]
    if sum(map(entries_in_stages, doc.levels)) > (most := limits.STAGED_ENTRIES):
        cause = trn(
            "their stages have more than the limit of {count} cell or queue entry",
            "their stages have more than the limit of {count} cells and queue entries",
            most,
        )
        return [Problem(("levels",), cause)]
    problems = [*chapter_problems(doc), *_in_pack(map(written_problems, doc.levels))]
    solutions = (level.solution for level in doc.levels if level.solution)
    if sum(length_of(solution.inputs) for solution in solutions) > LONGEST_TICKS:
        cause = trn(
            "together the solutions last longer than the limit of {count} hour",
            "together the solutions last longer than the limit of {count} hours",
            limits.INPUT_HOURS,
        )
        problems.append(Problem(("levels",), cause))
    return problems


def _replay_problems(doc: ReplayDoc) -> Iterator[Problem]:
    yield from (problem.within("level") for problem in written_problems(doc.level))
    mode, count = doc.level.mode_traits, len(doc.players)
    if not mode.has_grid and doc.rules_version == 1:
        yield Problem(("level", "mode"), tr("a tower has no replays under the first rules"))
    elif (doc.online or mode.has_opponent) and count < 2:
        if doc.online:
            cause = tr("an online match has 2 to {most}, not 1", most=MOST_PLAYERS)
        else:
            # Translators: of players. The mode is a file's keyword, such as versus.
            cause = tr(
                "a {mode} level has 2 to {most}, not 1", mode=doc.level.mode, most=MOST_PLAYERS
            )
        yield Problem(("players",), cause)
    elif not (doc.online or mode.has_opponent) and count > 1:
        yield Problem(
            ("players",),
            tr("a {mode} level has 1, not {players}", mode=doc.level.mode, players=count),
        )
    elif doc.own >= count:
        yield Problem(
            ("own",), tr("there is no player {number}; they count from 0", number=str(doc.own))
        )
    if doc.online and doc.challenge:
        yield Problem(("challenge",), tr("an online match cannot be a challenge"))


def _log_problems(doc: ReplayDoc, level: Level) -> Iterator[Problem]:
    for number, player in enumerate(doc.players):
        asked = level, number, len(doc.players), doc.online
        if doc.online and length_of(player.inputs) > (longest := longest_round(level)) + 1:
            minutes = longest // (60 * TICKS_PER_SECOND)
            cause = trn(
                "this online match lasts longer than the limit of {count} minute",
                "this online match lasts longer than the limit of {count} minutes",
                minutes,
            )
            yield Problem(("players", number, "inputs"), cause)
        causes = (why_unfit(cue, *asked) for _, cue in read_cues(player.cues))
        if cause := next(filter(None, causes), ""):
            yield Problem(("players", number, "cues"), cause)


def problems_as_written(doc: Document) -> list[Problem]:
    """Those that show without building a level, so that a large pack is refused at once."""
    if isinstance(doc, ShapeSetDoc):
        return list(set_problems(doc))
    if isinstance(doc, LevelDoc):
        return written_problems(doc)
    return list(_replay_problems(doc)) if isinstance(doc, ReplayDoc) else _pack_problems(doc)


def problems_in_play(doc: Document, levels: Iterator[Level], is_stored: bool) -> list[Problem]:
    """`levels` are built from `doc`, which has no written errors."""
    if isinstance(doc, ShapeSetDoc):
        return []
    if isinstance(doc, LevelDoc):
        return play_problems(doc, next(levels), is_stored)
    if isinstance(doc, ReplayDoc):
        problems = play_problems(doc.level, level := next(levels), is_stored=True)
        return [*(problem.within("level") for problem in problems), *_log_problems(doc, level)]
    return _in_pack(play_problems(one, next(levels), is_stored) for one in doc.levels)
