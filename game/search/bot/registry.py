"""The table of named bots. A new subclass of `Bot` gets a row here."""

from game.engine.rules.level import Level
from game.language import tr
from game.search.bot.color_bot import ColorBot
from game.search.bot.fallible_bot import FallibleBot
from game.search.bot.greedy_bot import GreedyBot
from game.search.bot.interface import Bot, Skill


def _lookahead_bot(level: Level, skill: Skill, seed: int) -> Bot:
    from game.search.bot.lookahead_bot import LookaheadBot  # Late, for a quick start.

    return LookaheadBot(level, skill, seed)


BOTS = {
    "quick": Skill(ColorBot, chain_goal=4, shortlist=4),
    "fallible": Skill(FallibleBot),
    "novice": Skill(GreedyBot, tr("Slow, and makes mistakes."), pace=36, chain_goal=2, slips=75),
    "easy": Skill(
        _lookahead_bot, tr("Slow but tidy. It takes a spin or a short chain when it sees one."),
        pace=28, chain_goal=3, slips=30, shortlist=2, depth=2,
    ),
    "medium": Skill(
        _lookahead_bot, tr("Plans for the next piece, and sets up simple spins and chains."),
        pace=18, chain_goal=4, slips=10, shortlist=4, depth=2, effort=120,
    ),
    "hard": Skill(
        _lookahead_bot, tr("About a piece a second, with spins back to back and chains of five."),
        pace=11, chain_goal=5, shortlist=6, tries_next_piece=True, depth=4, effort=600,
    ),
    "expert": Skill(
        _lookahead_bot, tr("Fast. It keeps up the attack while it digs, and builds chains of six."),
        pace=6, chain_goal=6, shortlist=6, tries_next_piece=True, depth=5, effort=2500,
    ),
    "master": Skill(
        _lookahead_bot, tr("Nearly three pieces a second, with spins, combos and chains of nine."),
        pace=2, chain_goal=9, shortlist=6, tries_next_piece=True, depth=6, effort=10_000,
    ),
}  # fmt: skip

VERSUS_BOTS = {name: skill for name, skill in BOTS.items() if skill.about}
"""The opponents in Versus, weakest first. Each sends about twice as much as the one before."""
