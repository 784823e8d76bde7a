"""A room and its members on a network in memory, frame by frame."""

from game.engine.inputs import Action
from game.net.invitation import find_invitation
from game.net.level_code import offered
from game.search.bot.pilot import Pilot
from game.session.hosted_room import HostedRoom
from game.session.online_room import OnlineRoom
from tests.support.boards import level_doc
from tests.support.memory_network import Internet
from tests.support.sessions import library_at

FRAME = 1 / 60
DUEL = level_doc(["##"], size=(4, 8), mode="versus", start_level=0, attack={"clears": [2]})
"""Nothing falls by itself, so a game ends only by its keys."""


def tap(room, *actions):
    for action in actions:
        for pressed in (True, False):
            room.round.apply(room.round.own, action, pressed)


def attack(room):
    """On an empty floor in `DUEL`, two pieces send two rows."""
    tap(room, Action.LEFT, Action.DROP, Action.RIGHT, Action.DROP)


def names(room):
    return [one.name for one in room.state.members]


class LocalBot:
    """It thinks in the test's own process."""

    def __init__(self, level, skill, seed):
        self._bot, self._pace, self.is_closed = skill.new_bot(level, seed), skill.pace, False

    def sit(self, match, player):
        self.tick = Pilot(match, player, self._bot.plan, self._pace).tick

    def close(self):
        self.is_closed = True


class Party:
    """`rooms` has the host's first. Each has its `machine` and its `library`."""

    def __init__(self, folder, seed=0):
        self.folder, self.internet, self.rooms = folder, Internet(seed), []
        self.frozen = set()

    @property
    def host(self):
        return self.rooms[0]

    def _add(self, make, **link):
        machine = self.internet.machine(**link)
        library = library_at(self.folder / f"machine-{len(self.rooms)}")
        self.rooms.append(room := make(library, machine))
        room.machine, room.library = machine, library
        return room

    def open(self, doc, name="Host", players=None, bot="", **link):
        def make(library, machine):
            return HostedRoom(library, machine, offered(doc), name, LocalBot, players, bot)

        room = self._add(make, **link)
        self.until(lambda: room.level)
        return room

    def knock(self, name="", watches=False, bot="", invitation=None, **link):
        found = find_invitation(invitation or self.host.invitation)

        def make(library, machine):
            return OnlineRoom.joined(library, machine, found, name, LocalBot, watches, bot)

        return self._add(make, **link)

    def join(self, *arguments, **named):
        """Until it is in, or has been refused."""
        room = self.knock(*arguments, **named)
        self.until(lambda: room.level or room.farewell)
        return room

    @property
    def present(self):
        return [room for room in self.rooms if not (room.farewell or room in self.frozen)]

    def frame(self):
        self.internet.now += FRAME
        for room in self.rooms:
            if room not in self.frozen:
                room.update(self.internet.now)
                if room._reading:  # A worker knows nothing of this clock.
                    room._reading.wait()

    def run(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.frame()

    def until(self, is_done, seconds=60):
        """Gives the seconds that it took."""
        began = self.internet.now
        while not is_done():
            assert self.internet.now < began + seconds, [room.failure for room in self.rooms]
            self.frame()
        return self.internet.now - began

    def kill(self, room):
        self.frozen.add(room)
        room.machine.kill()

    def start(self):
        """Until each player's countdown is over."""
        number = self.host.state.rounds + 1
        self.until(lambda: all(room.state.rounds == number - 1 for room in self.present))
        for room in self.present:
            room.set_ready()

        def is_playing(room):
            round = room.round
            if not (round and round.play.start.number == number):
                return False
            return round.own is None or not round.match.games[round.own].countdown

        self.until(lambda: all(map(is_playing, self.present)))

    def top_out(self, room):
        """In `DUEL`."""
        for _ in range(12):
            tap(room, Action.DROP)
            self.run(0.1)
            if not room.round.is_playing:
                return
        raise AssertionError("The game goes on.")

    def finish(self, seconds=120):
        return self.until(lambda: all(room.round.has_ended for room in self.present), seconds)
