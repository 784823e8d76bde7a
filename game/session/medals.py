"""What a level gives medals for, and which one the player has."""

from typing import NamedTuple

from game.engine.ranking import Attempt
from game.formats.documents import bundled_mode
from game.formats.model.level import LevelDoc
from game.formats.model.medals import MedalsDoc
from game.language import tr
from game.search.bot.registry import VERSUS_BOTS
from game.storage.folder import Library
from game.storage.opponents import OPPONENTS, key_against
from game.storage.records.changed_levels import EARLIER_MODES, mode_key, with_earlier_keys
from game.text.results import target_text

BRONZE, SILVER, GOLD = 1, 2, 3
_FOR_PUZZLES = {BRONZE: tr("Solve it"), SILVER: tr("No hint"), GOLD: tr("No hint or undo")}
_ANY_WIN = tr("Win it")
MEDAL_BOTS = {BRONZE: "easy", SILVER: "hard", GOLD: "master"}


class MedalCase(NamedTuple):
    asked: dict[int, str]
    """What each medal takes, in words. Empty if the level gives none."""
    earned: int = 0

    @property
    def lowest(self) -> int:
        return min(self.asked, default=0)


class HelpUsed(NamedTuple):
    """In solving a puzzle."""

    hints: int
    undos: int

    @property
    def medal(self) -> int:
        return BRONZE if self.hints else SILVER if self.undos else GOLD


def _strongest_beaten(library: Library, key: str) -> str:
    def is_beaten(bot: str) -> bool:
        return any(map(library.records.is_solved, with_earlier_keys(key_against(key, bot))))

    return next(filter(is_beaten, reversed(VERSUS_BOTS)), "")


def medal_for_beating(bot: str) -> int:
    """Beating a bot earns the medals of all those before it."""
    ladder = ["", *VERSUS_BOTS]
    beaten = ladder[: ladder.index(bot) + 1]
    return max((medal for medal, one in MEDAL_BOTS.items() if one in beaten), default=0)


def next_bot(library: Library, doc: LevelDoc, key: str, in_campaign: bool) -> str:
    """The weakest until it is beaten, and then the one whose medal comes next."""
    beaten = _strongest_beaten(library, key)
    if not beaten or doc.medals.targets:
        return next(iter(VERSUS_BOTS))
    return MEDAL_BOTS[min(GOLD, max(medal_for_beating(beaten), BRONZE * in_campaign) + 1)]


def _by_targets(library: Library, doc: LevelDoc, key: str) -> int:
    """A bundled mode keeps what was earned under its earlier rules, by the targets it had then."""

    def earned(medals: MedalsDoc, key: str) -> int:
        bots = VERSUS_BOTS if doc.mode_traits.has_opponent else [""]
        bests = (library.records.bests(key_against(key, bot)) for bot in bots)
        return max(medals.earned(one.get(medals.by)) for one in bests)

    best = earned(doc.medals, key)
    for one in EARLIER_MODES:
        # The records are asked first, since reading the modes would slow the menu's first frame.
        is_better = (then := earned(one.medals, one.key)) > best
        if is_better and (mode_key(one.mode), bundled_mode(one.mode).medals) == (key, doc.medals):
            best = then
    return best


def targets_in_words(doc: LevelDoc) -> dict[int, str]:
    return {medal: target_text(doc, doc.medals.by, n) for medal, n in doc.medals.targets.items()}


def medals_for(doc: LevelDoc, attempt: Attempt) -> MedalCase:
    """What one game would earn by the level's own targets."""
    return MedalCase(targets_in_words(doc), doc.medals.earned(doc.medals.measure.of(attempt)))


def medal_case(library: Library, doc: LevelDoc, key: str) -> MedalCase:
    """`key` is the level's, without an opponent."""
    if doc.medals.targets:
        return MedalCase(targets_in_words(doc), _by_targets(library, doc, key))
    if doc.mode_traits.has_opponent:
        asked = {
            medal: tr("Beat the {bot}", bot=OPPONENTS[bot]) for medal, bot in MEDAL_BOTS.items()
        }
        return MedalCase(asked, medal_for_beating(_strongest_beaten(library, key)))
    if doc.is_puzzle:
        return MedalCase(_FOR_PUZZLES, library.records.puzzle_medal(key))
    return MedalCase({})


def campaign_case(library: Library, doc: LevelDoc, key: str) -> MedalCase:
    """In a campaign any win gives the lowest medal, so that it leads on."""
    asked, earned = medal_case(library, doc, key)
    if not asked:
        asked = {GOLD: _ANY_WIN} if doc.gives_a_medal else {}
    elif asked is not _FOR_PUZZLES and (doc.can_be_won or doc.mode_traits.has_opponent):
        needs_no_win = doc.medals.bronze and not doc.medals.measure.is_cost
        bronze = tr("{target}, or a win", target=asked[BRONZE]) if needs_no_win else _ANY_WIN
        asked = dict(sorted((asked | {BRONZE: bronze}).items()))
    case = MedalCase(asked, earned)
    return case._replace(earned=max(earned, case.lowest * library.records.is_solved(key)))


def medal_in_sight(medals: MedalsDoc, attempt: Attempt, held: int) -> int:
    """In a game under way, and better than the one that is `held`: the best whose time or pieces
    have not run out, or else the next to be reached. 0 if there is none."""
    measure, value = medals.measure, getattr(attempt, medals.measure.field)
    met = {one: measure.meets(value, target) for one, target in medals.targets.items()}
    if measure.is_cost:
        return max((one for one in met if met[one] and one > held), default=0)
    return min((one for one in met if not met[one] and one > held), default=0)
