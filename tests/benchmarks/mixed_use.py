"""A user who plays, watches, browses, edits and meets others, in cycles that differ a little."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle
from random import Random
from time import monotonic
from traceback import print_exc

from game.formats.documents import bundled_mode, levels_in
from game.formats.model import bundled
from game.formats.sources import read_bundled, write_code
from game.language.choice import codes
from game.search.bot.registry import VERSUS_BOTS
from game.session.options import DEFAULT_OPTIONS
from tests.benchmarks.scenes import FRAME, show
from tests.support.bots import Seat
from tests.support.first_mode import build_rubble
from tests.support.window_party import WindowParty

TICKS_A_FRAME = 6
_OPPONENTS = ("medium", "easy+easy+easy", "hard")
_ONLINE = ("versus", "sprint", "geode-duel", "tower", "pairs-duel", "powder-keg", "duel")
_LISTS = ("modes", "puzzles", "custom", "scores")
_LONGEST_PROOF = 30
"""Seconds, after which the editor is closed on it."""


def _is_tower(doc) -> bool:
    return not doc.mode_traits.has_grid


def _is_versus(doc) -> bool:
    return doc.mode_traits.has_opponent


class MixedUse:
    """`rest` is called after each frame that is drawn."""

    def __init__(self, user, rest: Callable[[], object]):
        self.user, self.app, self._rest = user, user.app, rest
        self.done, self._random, self._ticks = Counter(), Random(1), 0
        self.party = WindowParty(user, user.app.library.root / "others", delay=0.03)
        modes = [*map(bundled_mode, bundled.names("modes"))]
        self._random.shuffle(modes)
        self._towers, self._duels = (
            cycle(filter(_is_tower, modes)),
            cycle(filter(_is_versus, modes)),
        )
        self._solos = cycle(one for one in modes if not (_is_tower(one) or _is_versus(one)))
        self._opponents, self._online = cycle(_OPPONENTS), cycle(_ONLINE)
        self._languages = cycle(codes())
        packs = (read_bundled(name).document for name in bundled.names("packs"))
        puzzles = (one for pack in packs for one in levels_in(pack) if one.is_puzzle and one.queue)
        self._puzzles = [one for one in puzzles if len(one.queue) <= 4]
        self._draw_along()

    def _draw_along(self) -> None:
        """After each click and key, and as time passes."""
        user, update = self.user, self.app.update

        def drawing(act):
            return lambda *arguments, **named: (act(*arguments, **named), self._draw())

        def update_and_draw(seconds, is_seen=True):
            update(seconds, is_seen)
            self._ticks += 1
            if self._ticks % TICKS_A_FRAME == 0:
                self._draw()

        user.drag, user.keys = drawing(user.drag), drawing(user.keys)
        self.app.update = update_and_draw

    def _draw(self) -> None:
        self.user.window.on_draw()
        show(self.user.window)
        self.done["frames"] += 1
        self._rest()

    def _offers(self, control: str) -> bool:
        self.app.build()
        return control in self.app.ui.controls

    def _to_the_menu(self) -> None:
        while self.app.screens[1:]:
            self.app.screens[1].close()
            self.user.wait(0.1)

    def _play_on(self, seconds: int) -> None:
        """The bot plays for a while, and then pieces are dropped until the game ends."""
        user = self.user
        if user.screen_name == "Briefing":
            user.keys("Enter")
        screen = user.screen
        if screen.doc.mode_traits.has_grid:
            seat = Seat(screen.match, VERSUS_BOTS["hard"])
            for _ in range(seconds * 60):
                if user.screen is screen:
                    seat.tick()
                    self.app.update(FRAME)
        for _ in range(60):
            if user.screen is screen:
                user.keys(*self._random.choices(("Left", "Right", "X"), k=2), "Space")
                user.wait(0.4)
        self.done["games"] += 1

    def _watch_the_replay(self) -> None:
        user = self.user
        user.wait(2)
        if self._offers("details"):
            user.click("details")
            if self._offers("replay"):
                user.click("replay")
                user.wait(3)
                user.keys("L", "L", "End", "J", "Home")
                self.done["replays"] += 1

    def _play(self, doc, options=DEFAULT_OPTIONS) -> None:
        self.app.play(doc, options)
        if self._offers("new-game"):
            self.user.click("resume")
            self.user.wait(1)
        else:
            self._play_on(15)
            self._watch_the_replay()
        self._to_the_menu()

    def play_modes(self) -> None:
        for _ in range(4):
            self._play(next(self._solos))
        self._play(next(self._towers))
        self._play(next(self._duels), DEFAULT_OPTIONS.against(next(self._opponents)))

    def travel(self) -> None:
        self.user.click("journey")
        for key in ("PageDown", "PageUp"):
            for _ in range(3):
                self.user.keys(key)
                self.user.wait(0.3)
        self.user.keys("1", "Enter")
        self._play_on(10)
        self.user.wait(2)

    def browse(self) -> None:
        user = self.user
        for doors in (*(("play", one) for one in _LISTS), ("library",), ("help",)):
            user.click(*doors)
            for _ in range(6):
                user.keys("Down")
                user.wait(0.2)
            self._to_the_menu()
        self.app.receive(write_code(self._random.choice(self._puzzles)))
        user.click(*["keep"] * self._offers("keep"))

    def design_a_mode(self) -> None:
        user = self.user
        self.app.library.settings.set(more_tools={})  # The steps begin with the tools folded.
        build_rubble(user)
        user.click("tab:specials")
        user.drag(self._random.choice(user.box("shelf").grid(3, 4)))
        user.wait(2)
        user.keys(*["Ctrl+Z"] * 6, *["Ctrl+Y"] * 6)
        self.done["designs"] += 1
        user.save_as(f"Rubble {self.done['designs']}")
        user.keys("F5")
        self._play_on(5)

    def prove_a_puzzle(self) -> None:
        user = self.user
        self.app.edit(self._random.choice(self._puzzles).changed(solution=None))
        proof = user.screen.proof
        user.keys("2", "3", "F6")
        began = monotonic()
        while proof.search.is_running and monotonic() < began + _LONGEST_PROOF:
            user.wait(0.1)
        self.done["proofs"] += not proof.search.is_running

    def _play_rounds(self) -> None:
        user, party = self.user, self.party
        for _ in range(2):
            round = party.begin()
            for _ in range(12):
                if user.screen_name == "RoundScreen":
                    user.keys(self._random.choice(("Left", "Right")), "Space")
                    user.wait(0.8)
            for one in (round, *(room.round for room in party.present)):
                if one.is_playing:
                    one.give_up()
            party.until_on("RoundResult")
            user.wait(2)
            self.done["rounds"] += 1
        self._to_the_menu()
        others = [*party.rooms]
        party.disperse()
        for room in others:
            room.library.close()
        party.machines.clear()

    def host(self) -> None:
        doc = bundled_mode(next(self._online))
        self.party.window_hosts(doc, "Grace")
        self.party.guest("Linus", bot="" if _is_tower(doc) else "easy")
        self._play_rounds()

    def visit(self) -> None:
        self.party.open(bundled_mode(next(self._online)), "Grace")
        self.party.window_joins()
        self._play_rounds()

    def change_the_language(self) -> None:
        language = next(self._languages)
        self.user.click("settings", "page:general", f"language:{language.lower()}")
        assert self.app.settings.language == language

    def one_cycle(self) -> None:
        playing = self.play_modes, self.travel, self.browse, self.host, self.visit
        for act in (*playing, self.design_a_mode, self.prove_a_puzzle, self.change_the_language):
            try:
                act()
            except Exception:  # The rest of the hour is still worth measuring.
                print_exc()
                self.done["failures"] += 1
                self.party.disperse()
            self._to_the_menu()
