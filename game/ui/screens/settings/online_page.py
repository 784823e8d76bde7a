"""The settings for playing online."""

from game.formats.problems import BadInputError
from game.language import tr
from game.render import theme
from game.ui.screens.screen import Host
from game.ui.screens.settings.rows import described, section
from game.ui.toolkit.box import Box
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.ui import Ui

_WIDTH, _HEIGHT = 900, 320
_ABOUT_RELAYS = tr(
    "A relay brings players together over the Internet, and carries their game if they cannot "
    "reach each other directly. It is used only for a room that you host on the Internet. Without "
    "one of your own, that is a public relay run by n0, who make the iroh network library. "
    "The manual tells how to run your own."
)


def build_online(host: Host, ui: Ui, box: Box) -> None:
    p, store = ui.p, host.library.settings

    def set_relay(typed: str) -> None:
        from game.net.invitation import checked_relay

        try:
            store.set(relay=checked_relay(typed) if typed.strip() else "")
        except BadInputError as error:
            host.warn(error.problems[0].sentence)

    panel = box.centred(_WIDTH, box.h).cut_top(_HEIGHT)[0]
    column = section(p, panel, tr("Online play"), "globe")[1]
    place = described(
        p,
        column.top(theme.ITEM),
        tr("Your name"),
        tr("In rooms, and on challenges"),
        theme.FIELD_XL,
    )
    name = store.value.player_name
    text_field(
        ui, place, "name", name, lambda new: store.set(player_name=new.strip()), tr("Player")
    )
    about = tr("Its address, such as https://relay.example.org")
    place = described(p, column.top(theme.ITEM), tr("A relay of your own"), about, theme.FIELD_XL)
    text_field(ui, place, "relay", store.value.relay, set_relay, tr("None: use a public one"))
    p.paragraph(_ABOUT_RELAYS, column.rest.cut_top(theme.S)[1], size=theme.SMALL)
