"""Seeded online matches with random rules, keys, jitter and outages, on links in memory."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from game.engine.inputs import Action, Handling
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data, read_json, write_json
from game.formats.model.json_data import to_data
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.net.guest import Guest
from game.net.host import RoomHost
from game.net.messages import Choices
from game.replays.review import Review
from game.search.bot.pilot import Pilot
from game.search.bot.registry import BOTS
from tests.support.boards import level_doc
from tests.support.memory_network import Internet
from tests.support.reactive_levels import reactive_data
from tests.support.small_levels import lively_doc

_CALL_OFF_AFTER = 25
_KEYS = [*Action, Action.DROP, Action.LEFT, Action.RIGHT]


def _reactive_doc(random):
    while True:
        data = reactive_data(random.random())
        data |= {"mode": random.choice(["solo", "versus"]), "well": {"width": 4, "height": 10}}
        for part in (data, *data.get("stages", ())):
            for field in ("queue", "limits", "goal") if random.random() < 0.8 else ():
                part.pop(field, None)
        with suppress(BadInputError):
            return read_data(data).document


def _small_duel(random):
    data = to_data(bundled_mode(random.choice(["versus", "duel", "pairs", "geode-duel"])))
    with suppress(BadInputError):
        return read_data(data | {"well": {"width": 6, "height": 9}}).document
    return read_data(data).document


def _shootout(random):
    """Nearly every piece sends garbage, so that many attacks cross."""
    attack = {"clears": [random.randint(1, 3), 4]}
    return level_doc(["####", "##"], size=(4, 16), mode="versus", attack=attack)


def random_doc(random):
    kind = random.choices(["lively", "reactive", "duel", "shootout", "tower"], (8, 4, 2, 5, 1))[0]
    match kind:
        case "lively":
            return lively_doc(random.getrandbits(32))
        case "reactive":
            return _reactive_doc(random)
        case "duel":
            return _small_duel(random)
        case "shootout":
            return _shootout(random)
    return bundled_mode(random.choice(["tower", "endless-tower"]))


class Player:
    """A machine, and a bot or random keys on it."""

    def __init__(self, machine, guest, level, random):
        self.machine, self.guest, self._level, self._random = machine, guest, level, random
        self._pilot, self.asleep_until, self.is_dead = None, 0, False
        self._has_bot = level.mode_traits.has_grid and random.random() < 0.4

    def _press_keys(self, play, own):
        match, random = play.match, self._random
        if self._has_bot and not match.clocks[own].is_waiting:
            bot = None if self._pilot else BOTS["fallible"].new_bot(self._level, own)
            self._pilot = self._pilot or Pilot(match, own, bot.plan, 2)
            self._pilot.tick()
        elif random.random() < 0.15:
            key = random.choice(_KEYS)
            for pressed in random.choice([[True, False], [True, False], [True], [False]]):
                match.apply(own, key, pressed)
        if isinstance(match, Match) and match.is_battle and random.random() < 0.005:
            match.aim(own, match.next_target(own))
        if random.random() < 0.0001:
            play.give_up(own)

    def update(self, now):
        guest = self.guest
        guest.listen(now)
        if guest.offer and not guest.level:
            guest.level = self._level
        if guest.state and not guest.state.rounds and not guest.is_ready:
            guest.choose(True, guest.choices.watches, guest.choices.handling)
        for _ in guest.ticks():
            for own in guest.round.own_players if guest.round.is_on else ():
                self._press_keys(guest.round, own)
        guest.speak()


def outcome(match):
    """All that a player sees at the end."""
    games = [(game.attempt, game.end) for game in match.games]
    if isinstance(match, Match):
        games += [(game.board, game.waiting_garbage) for game in match.games]
    return games, match.places


def _mishap(random, player, is_host, now, counts):
    """About one for each player in 20 s."""
    kind = random.choices(["outage", "moved", "stall", "killed"], (6, 2, 2, 1))[0]
    if kind == "outage":
        player.machine.go_down(random.choice([0.5, 2, 4, 10]))
    elif kind == "moved":
        player.machine.change_address()
    elif kind == "stall":
        player.asleep_until = now + random.choice([0.3, 1, 5])
    elif not is_host and random.random() < 0.3:
        player.is_dead = True
        player.machine.kill()
    else:
        return
    counts[kind] += 1


def play_match(seed):
    """Checks that every machine and the replay agree. Gives how often each thing happened."""
    random, internet, counts = Random(seed), Internet(seed), Counter(matches=1)
    doc, size = random_doc(random), random.randint(2, 8)
    level, players = to_level(doc), []

    def add(watches=False):
        delay, jitter = random.choice([0, 0.02, 0.1, 0.3]), random.choice([0, 0.03, 0.2])
        machine = internet.machine(delay, jitter, random.choice([0, 0, 0.025]))
        handling = Handling(random.randint(1, 12), random.randint(0, 3), random.choice([0, 20]))
        choices = Choices(watches=watches, handling=handling)
        if players:
            address, secret = host.invitation
            guest = Guest(machine, partial(machine.dial, address), secret, "", choices)
        else:
            guest = Guest(machine, lambda: host.own_link, b"", "", choices, is_host=True)
        players.append(Player(machine, guest, level, random))

    add()
    host = RoomHost(players[0].machine, "the level", level, size, size, lambda: seed)
    for _ in range(size - 1):
        add()
    umpire, watcher_at, calm_until = None, random.uniform(0, 12), 0

    def is_busy(player):
        guest = player.guest
        is_late = not guest.round and guest.state and not guest.state.is_playing and umpire
        return not (player.is_dead or guest.farewell or is_late) and (
            not guest.round or guest.round.is_on
        )

    while any(map(is_busy, players)):
        internet.now += (step := random.choice([1, 2, 3, 3]) / 60)
        assert internet.now < 1200, f"match {seed} does not end"
        if internet.now >= players[0].asleep_until:
            host.poll(internet.now)
        umpire = host.round or umpire
        if host.round and umpire.tick > _CALL_OFF_AFTER * 60:
            umpire.call_off()
        if host.round and umpire.tick > watcher_at * 60 and len(players) == size:
            add(watches=True)
        for number, player in enumerate(players):
            may_fail = host.round and number < size and internet.now > calm_until
            if may_fail and random.random() < step / 20:
                _mishap(random, player, number == 0, internet.now, counts)
                calm_until = internet.now + 11 * (number == 0 or random.random() < 0.7)
            if not player.is_dead and internet.now >= player.asleep_until:
                player.update(internet.now)
    _check(seed, doc, umpire.match, players[:size], players[size:])
    cues = Counter(cue.word for log in umpire.match.cues for _, cue in log)
    counts.update({word: cues[word] for word in ("take", "aim", "wait", "quit")})
    counts["battles"] = level.has_attacks
    counts["dialled again"] = sum(max(0, one.machine.dials - 1) for one in players)
    return counts


def _check(seed, doc, judged, players, watchers):
    present = [one.guest for one in players if not one.is_dead]
    assert [guest.farewell for guest in present] == [None] * len(present), seed
    plays = [guest.round for guest in (*present, *(one.guest for one in watchers)) if guest.round]
    for play in plays:
        assert play.is_finished, seed
        assert outcome(play.match) == outcome(judged), seed
    last = plays[-1]
    logs = tuple(map(last.player_doc, range(len(players))))
    replay = read_json(write_json(ReplayDoc.of(last.match, doc).changed(players=logs))).document
    review = Review(replay).work()
    assert replay.claim.ticks == review.attempt.ticks, seed
    assert (outcome(review.playback.match), review.false_claims) == (outcome(judged), []), seed
