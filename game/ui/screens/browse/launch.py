"""Opening a pack, level or replay on the screen that plays it."""

from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import Problem
from game.language import tr
from game.ui.screens.browse.challenge_offer import offer_challenge
from game.ui.screens.browse.packs import PacksScreen
from game.ui.screens.campaign.map_screen import CampaignMap
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.screen import Host


def mendable_text(slip: Problem) -> str:
    return tr("{problem}. The editor mends that in one click.", problem=str(slip))


def play_document(host: Host, doc: Document) -> None:
    if isinstance(doc, PackDoc):
        host.push(CampaignMap(host, doc) if doc.chapters else PacksScreen(host, doc))
    elif isinstance(doc, ReplayDoc) and doc.challenge:
        offer_challenge(host, doc)
    elif isinstance(doc, ReplayDoc):
        host.push(ReplayScreen(host, doc))
    else:
        host.play(levels_in(doc)[0])
