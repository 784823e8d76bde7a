"""`blockfall verify`."""

import json
import sys
from argparse import Namespace

from game.cli.sources import label, load
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.problems import BadInputError, describe, quoted, warning
from game.net.availability import missing_reason
from game.net.signatures import altered_logs
from game.replays.review import Review


def _stats(review: Review) -> dict[str, float]:
    totals = review.totals
    rates = "seconds", "pieces_per_second", "keys_per_piece", "attack_per_minute"
    counts = "keys", "attack", "spins", "all_clears", "longest_combo"
    return {
        **{name: round(getattr(totals, name), 4) for name in (*rates, *counts)},
        "wasted_keys": totals.wasted,
        "longest_chain": review.attempt.longest_chain,
    }


def _signed(review: Review, source: str) -> list[int]:
    """The players whose signature holds. Raises `BadInputError` if one does not."""
    doc = review.doc
    signers = [number for number, player in enumerate(doc.players) if player.signature]
    if not signers or missing_reason():
        return []
    from game.net.transport import is_signed

    if altered := [*altered_logs(doc, review.level, is_signed)]:
        cause = f"players[{altered[0]}]: the log, seed or level is not what that player signed"
        raise BadInputError(cause, source)
    return signers


def _print_match(review: Review, ranking: list[int], signed: list[int]) -> None:
    doc, match = review.doc, review.playback.match
    for player in ranking:
        name = quoted(doc.players[player].name or f"player {player}")
        print(f"place {match.places[player]}: {name}" + ", signed" * (player in signed))
    if not match.over:
        print("The match was broken off, and these are the places as it stood.")
    if doc.is_reported:
        print("This result is reported, not verified: each player's computer built its own tower.")


def verify(options: Namespace) -> int:
    doc, source = load(options.source, options), label(options.source)
    if not isinstance(doc, ReplayDoc):
        raise BadInputError("it is not a replay", source)
    review = Review(doc).work()
    found = {name: getattr(review.result, name) for name in ResultDoc.model_fields}
    ranking, signed = review.playback.match.ranking, _signed(review, source)
    of_match = {"ranking": ranking} if len(ranking) > 1 else {}
    online = {"signed": signed, "reported": doc.is_reported} if doc.online else {}
    if options.json:
        print(json.dumps(found | {"stats": _stats(review)} | of_match | online))
    else:
        print(", ".join(f"{name} {value}" for name, value in found.items()))
        if doc.online or len(ranking) > 2:
            _print_match(review, ranking, signed)
    if wrong := review.false_claims:
        raise BadInputError(
            f"result: the file claims {', '.join(wrong)}, which its inputs do not give", source
        )
    if review.too_fast and doc.challenge:
        raise BadInputError(f"the challenge is not verified: {review.too_fast}", source)
    if review.too_fast:  # A replay may well be a program's. Only a challenge speaks for a person.
        cause = f"as a challenge it would not be verified: {review.too_fast}"
        print(describe(warning((), cause), source), file=sys.stderr)
    return 0
