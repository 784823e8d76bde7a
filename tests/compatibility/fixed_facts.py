"""What stored games depend on besides their own text, as lines that can be compared."""

from hashlib import sha256
from pathlib import Path

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, HALF, auto_kicks
from game.engine.rng import Rng
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.model import bundled
from game.formats.play.record_keys import play_key
from game.formats.sources import read_bundled, read_file
from tests.support.boards import form

DRAWINGS = ("##", "#####", "#. #. ##", "### #.. ##.", "#..#", "#.. ... ..#", "###### #.....")


def released_name(level):
    """The stored facts know a bundled level by the name that it was released with."""
    return {"Chain Duel": "Versus", "Spin Duel": "Duel"}.get(level.name, level.name)


def _lines():
    for seed, stream in ((0, 0), (1, 1), (-5, 0), (2**64 - 1, 2)):
        rng = Rng(seed, stream)
        yield f"random {seed} {stream}: {[rng.below(bound) for bound in (2**64, 7, 7, 1000)]}"
    for drawing in DRAWINGS:
        poses = form(drawing).poses
        for state, pose in enumerate(poses):
            for turn in (CLOCKWISE, HALF, ANTICLOCKWISE):
                kicks = auto_kicks(pose, poses[(state + turn) % 4], turn)
                offsets = " ".join(f"{right},{up}" for right, up in kicks)
                yield f"kicks {drawing} from {state} by {turn}: {offsets}"
    for name in bundled.names("shapes"):
        shapes = to_level(levels_in(bundled.shape_set(name))[0]).shapes
        looks = repr([(shape.name, shape.colors) for shape in shapes]).encode()
        yield f"set {name}: {sha256(looks).hexdigest()[:20]}"
        yield f"set {name} plays as: {play_key(to_level(levels_in(bundled.shape_set(name))[0]))}"
    # Scores and puzzle progress are filed under these keys.
    for name in (*bundled.names("modes"), *bundled.names("packs")):
        for level in levels_in(read_bundled(name).document):
            yield f"level {released_name(level)}: {play_key(to_level(level))}"
    # A level that was changed is kept as it was, so that its records can still be found.
    for path in sorted(Path(__file__).with_name("earlier").iterdir()):
        for level in levels_in(read_file(path).document):
            yield f"level {level.name}: {play_key(to_level(level))}"


def facts():
    return "".join(f"{line}\n" for line in _lines())
