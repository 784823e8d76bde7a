"""What a result says of its medal, and of the next."""

from game.language import sentences, tr, trn
from game.session.fate import Award
from game.session.medals import BRONZE, GOLD, SILVER
from game.session.session import Session
from game.ui.views.medal_views import medal_name

_IS_NEW = {BRONZE: tr("Bronze is yours"), SILVER: tr("Silver is yours"), GOLD: tr("Gold is yours")}
_THIS_TIME = {BRONZE: tr("Bronze this time"), SILVER: tr("Silver this time")}
_KEPT = {SILVER: tr("You keep your silver."), GOLD: tr("You keep your gold.")}
_IN_EARNEST = {
    BRONZE: tr("A player would get bronze for this."),
    SILVER: tr("A player would get silver for this."),
    GOLD: tr("A player would get gold for this."),
}
_WITHOUT_HELP = {
    SILVER: tr("For silver: solve it with no hint"),
    GOLD: tr("For gold: solve it with no hint or undo"),
}


def medal_title(award: Award) -> str:
    if award.is_new:
        return _IS_NEW[award.medal]
    return _THIS_TIME[award.medal] if award.medal < award.case.earned else medal_name(award.medal)


def next_medal_text(session: Session, award: Award) -> str:
    medal, doc = award.next_medal, session.doc
    if doc.is_puzzle and not doc.medals.targets and medal > BRONZE:
        return _WITHOUT_HELP[medal]
    target = award.case.asked[medal]
    return {
        BRONZE: tr("For bronze: {target}", target=target),
        SILVER: tr("For silver: {target}", target=target),
        GOLD: tr("For gold: {target}", target=target),
    }[medal]


def why_this_medal(session: Session, award: Award) -> str:
    if award.in_earnest:
        return _IN_EARNEST[award.in_earnest]
    used, why = session.solved_with, ""
    if used and any(used) and award.medal and not session.doc.medals.targets:
        why = tr("It is silver because you used undo.")
        if used.hints:
            why = trn(
                "It is bronze because you used {count} hint.",
                "It is bronze because you used {count} hints.",
                used.hints,
            )
    return sentences(why, _KEPT[award.case.earned] if 0 < award.medal < award.case.earned else "")
