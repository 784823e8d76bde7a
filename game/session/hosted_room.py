"""Being in a room as its host."""

from game.engine.cues import MOST_PLAYERS
from game.engine.inputs import DEFAULT_HANDLING
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.net.guest import Farewell, Guest, Parting
from game.net.host import RoomHost
from game.net.invitation import write_invitation
from game.net.links import Address, Network
from game.net.messages import Choices
from game.session.online_room import OnlineRoom
from game.session.players import NewBot
from game.storage.folder import Library
from game.storage.opponents import OPPONENTS


class HostedRoom(OnlineRoom):
    def __init__(
        self,
        library: Library,
        network: Network,
        offer: tuple[str, LevelDoc],
        name: str,
        new_bot: NewBot,
        players: int | None = None,
        bot: str = "",
    ) -> None:
        """`offer` is from `level_code.offered`. With `players`, the room has so many seats, and
        its first round waits until they are taken."""
        self._offer = code, doc = offer
        self._host = host = RoomHost(
            network, code, to_level(doc), players or MOST_PLAYERS, players or 2
        )
        choices = Choices(watches=False, handling=DEFAULT_HANDLING)
        guest = Guest(network, lambda: host.own_link, b"", name, choices, is_host=True)
        super().__init__(library, network, guest, new_bot, bot)

    @property
    def address(self) -> Address | None:
        return invitation.address if (invitation := self._host.invitation) else None

    @property
    def invitation(self) -> str:
        """Empty until guests can reach the room. Removing a guest replaces it."""
        return write_invitation(invitation) if (invitation := self._host.invitation) else ""

    def change_level(self, offer: tuple[str, LevelDoc]) -> None:
        """From the next round on. Everybody must say again that they are ready."""
        self._offer = code, doc = offer
        self._host.change_level(code, to_level(doc))

    def _known_level(self, code: str) -> LevelDoc | None:
        return self._offer[1] if code == self._offer[0] else None

    def add_bot(self, skill: str) -> None:
        """If there is a seat. The host is then not ready, so that no round starts unasked."""
        self.set_ready(False)
        self._guest.speak()
        self._host.add_bot(skill, OPPONENTS[skill])

    def remove(self, member: int) -> None:
        self._host.remove(member)
        if (bot := self._bots.pop(member, None)) and self.round:
            self.round.unseat(member)
            bot.close()

    def set_open(self, is_open: bool) -> None:
        """Behind a closed door, only those who are in can come back."""
        self._host.is_open = is_open

    def call_off(self) -> None:
        """Ends the round in three seconds, as it then stands."""
        if self._host.round:
            self._host.round.call_off()

    def _clear_up(self) -> None:
        self._host.close()
        super()._clear_up()

    def update(self, now: float) -> None:
        if not self.farewell:
            self._host.poll(now)
            if failure := self._host.failure:
                self._guest.part(Farewell(Parting.UNREACHABLE, detail=failure))
                self._clear_up()
        super().update(now)
