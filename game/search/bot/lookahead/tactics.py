"""Which tactics a level's rules reward."""

from game.engine.rules.level import Level
from game.search.bot.lookahead.beam import Tactic
from game.search.bot.lookahead.chain_building import ChainBuilding, builds_chains
from game.search.bot.lookahead.match_attack import MatchAttack
from game.search.bot.lookahead.row_attack import RowAttack, cascades_pay, spins_pay
from game.search.bot.lookahead.weights import FOR_CASCADES, FOR_FOURS, FOR_SPINS


def tactics_for(level: Level, stage: int, chain_goal: int) -> list[Tactic]:
    """The boldest first. There are none where there is a goal to reach, or no use for attacks."""
    part = level.parts[stage]
    rules, tactics = part.rules, list[Tactic]()
    if part.aim.can_be_met or rules.hovers:
        return tactics
    if rules.matches_colors:
        if builds_chains(part):
            tactics.append(ChainBuilding(part, level.dealt_shapes, chain_goal))
        return [*tactics, MatchAttack(part, chain_goal)]
    has_use = part.mode_traits.has_opponent or rules.attack_table is not None
    if has_use and rules.clear_traits.takes_only_rows:
        if spins_pay(rules):
            tactics.append(RowAttack(part, FOR_SPINS))
        elif cascades_pay(rules):
            tactics.append(RowAttack(part, FOR_CASCADES))
        tactics.append(RowAttack(part, FOR_FOURS))
    return tactics
