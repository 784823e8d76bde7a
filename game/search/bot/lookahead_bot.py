"""The Versus bot. It searches the pieces in view for attacks and long chains, and begins the next
search while a piece is still being moved. Where no tactic suits, it plays as a `GreedyBot`."""

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.chain import resolve
from game.engine.rules.garbage import settled
from game.engine.rules.level import Level
from game.search.bot.greedy_bot import GreedyBot
from game.search.bot.interface import Candidate, Position
from game.search.bot.lookahead.color_tactics import ChainsByEngine, ChainsOnPaint
from game.search.bot.lookahead.reaction_tactic import ByReactions
from game.search.bot.lookahead.row_tactics import row_tactics
from game.search.bot.lookahead.tree import Branch, GameState, SearchTree, Tactic
from game.search.movegen.placements import landings_by_spin

_HASTE = 8
"""How many times less it searches for a piece that has gone astray."""


def _tactics_for(level: Level, stage: int, chain_goal: int) -> list[Tactic]:
    """The boldest first. There are none where there is a goal to reach, or no use for attacks."""
    part = level.parts[stage]
    if part.goals.can_be_met or part.rules.hovers:
        return []
    if part.rules.reactions:
        return [ByReactions(level, stage, chain_goal)]
    if part.rules.matches_colors:
        return [ChainsOnPaint(level, stage, chain_goal), ChainsByEngine(part, chain_goal)]
    has_use = part.mode_traits.has_opponent or part.rules.attack_table is not None
    return row_tactics(level, stage) if has_use and part.rules.clear_traits.takes_only_rows else []


class LookaheadBot(GreedyBot):
    def begin_stage(self, stage: int) -> None:
        super().begin_stage(stage)
        self._tactics = _tactics_for(self.level, stage, self.skill.chain_goal)
        self._tree: SearchTree | None = None
        self._chosen: Branch | None = None
        self._coming: tuple[Piece, ...] = ()

    def choose(self, position: Position) -> Candidate:
        best = self._search(position) if self._tactics and not position.outline else None
        return best or super().choose(position)

    def ponder(self) -> None:
        """Searches what will follow the last choice, as far as its pieces are in view."""
        tree, chosen, coming = self._tree, self._chosen, self._coming
        if not (tree and chosen and coming) or tree.root is not chosen.node.game:
            return
        game = self._lean(tree.after(chosen, coming[:1]))
        if not game.landed and (ahead := self._new_tree(game, tree.depth, self.skill.effort)):
            ahead.deepen(coming[1:], min(tree.depth, len(coming)))
            self._tree = ahead

    def _search(self, position: Position) -> Branch | None:
        board, tree, effort = position.board, self._tree, self.skill.effort
        hand = (position.piece, *position.spares)
        game = self._lean(
            GameState(board, position.tally, hand, position.garbage, 0, position.instant)
        )
        depth = min(self.skill.depth, max(len(hand), len(position.coming) + 1))
        has_moved = position.spot != self._start_of(position)
        if has_moved and self._can_keep_choice(game, position):
            return self._chosen
        known = self._coming[1:]
        pondered = tree and (tree.root, tree.depth, known)
        if not position.at_rest and self._would_move(game.board):
            tree = None
        elif has_moved:
            tree = self._new_tree(game, depth, effort // _HASTE, position.spot)
        elif pondered != (game, depth, position.coming[: len(known)]):
            tree = self._new_tree(game, depth, effort)
        if tree:
            tree.deepen(position.coming, depth)
        self._tree, self._chosen, self._coming = tree, tree.best if tree else None, position.coming
        return self._chosen

    def _start_of(self, position: Position) -> Spot | None:
        form, solid = position.piece.form, position.board.solid
        if (entry := form.entry(solid)) and position.instant and entry != position.spot:
            return entry._replace(y=form.landing_row(solid, *entry))
        return entry

    def _would_move(self, board: Board) -> bool:
        """Reactions do not count, since every lock that is foreseen runs them."""
        rules = self.rules
        if rules.reactions:
            return rules.falls_after_lock and bool(settled(board, rules).steps)
        return bool(resolve(board, rules).steps)

    def _new_tree(
        self, game: GameState, depth: int, effort: int, start: Spot | None = None
    ) -> SearchTree | None:
        tactic = next((one for one in self._tactics if one.suits(game, depth)), None)
        return SearchTree(tactic, game, depth, effort, start) if tactic else None

    def _lean(self, game: GameState) -> GameState:
        """Without what differs between a lock foreseen and the same lock played."""
        tally = game.tally._replace(score=0, spins=0)
        return game._replace(board=self.relevance.lean(game.board), tally=tally)

    def _can_keep_choice(self, game: GameState, position: Position) -> bool:
        """Whether the last choice was for this turn, and its piece can still get there."""
        chosen, starts = self._chosen, position.in_hand
        if not chosen or chosen.piece not in starts:
            return False
        if (chosen.node.game.board, chosen.node.game.tally.pieces) != (
            game.board,
            game.tally.pieces,
        ):
            return False
        piece, solid = chosen.piece, game.board.solid
        by_spin = landings_by_spin(piece, solid, self.rules, starts[piece], instant=game.instant)
        return bool(by_spin[chosen.spin or NO_SPIN][chosen.state] >> chosen.corner & 1)
