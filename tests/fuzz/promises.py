"""What must hold for any input at all."""

import json
from contextlib import suppress

from game.engine.inputs import Action, taps
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import MendableError, levels_in, read_data, write_json
from game.formats.fumen_levels import to_fumen
from game.formats.importers.drawings.writing import to_text
from game.formats.model.replay import ReplayDoc
from game.formats.play.solutions import recording_of
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes, reader_of, write_code
from game.physics.tower import Tower
from game.render.card import card_png
from game.replays.any_match import playback_of
from game.replays.review import Review
from game.text.summaries import summary
from tests.fuzz.messages import check_problems, check_translations

_MOST_TICKS, _MOST_TOWER_TICKS = 30_000, 600
"""A valid recording may last a day. Playing all of it would leave no time for other inputs."""


def _outcome(match):
    return match.ticks, [(g.attempt, g.end, getattr(g.play, "board", None)) for g in match.games]


def _check_recording(level, recording):
    most = _MOST_TICKS if level.mode_traits.has_grid else _MOST_TOWER_TICKS
    recording = recording._replace(ticks=min(recording.ticks, most))
    watched = playback_of(level, recording)
    watched.seek(watched.length)
    assert _outcome(playback_of(level, recording).run()) == _outcome(watched.match), "two outcomes"


def _check_play(doc):
    for level_doc in levels_in(doc):
        level = to_level(level_doc)
        game = Tower(level) if level.mode == "tower" else Game(level)
        for action, pressed in taps(Action.CLOCKWISE, Action.HOLD, Action.DROP):
            game.apply(action, pressed)
        game.tick()
        if level_doc.solution and level.mode == "solo":
            _check_recording(level, recording_of(level_doc.solution))
    if isinstance(doc, ReplayDoc):
        _check_recording(to_level(doc.level), doc.recording())
        review = Review(doc, until=_MOST_TOWER_TICKS).work()
        assert review.totals.pieces == review.attempt.pieces, "two counts of pieces"
    check_translations(summary(doc))


def _check_as_typed(doc, written):
    """With one key spelt otherwise, a saved file counts as typed."""
    data = json.loads(written)
    data["Version"] = data.pop("version")
    try:
        typed = read_data(data).document
    except MendableError as refusal:
        typed = refusal.document
    assert typed == doc, "an edit changed another part"


def check_input(data, wishes, with_exports=False):
    """Whether the input was accepted. Any exception is a finding."""
    try:
        doc, warnings, _ = reader_of(data)(wishes).loaded
    except BadInputError as refusal:
        assert refusal.problems[0].is_error, "a refusal without an error"
        check_problems(refusal.problems)
        return False
    check_problems(warnings)
    written = write_json(doc, keeps_paths=True)
    again = read_bytes(written.encode()).document
    assert again == doc, "a save changed it"
    assert write_json(again, keeps_paths=True) == written, "a second save differs"
    _check_as_typed(doc, written)
    _check_play(doc)
    if with_exports:
        shared = read_bytes(write_json(doc).encode()).document
        assert read_bytes(write_code(doc).encode()).document == shared, "a code changed it"
        assert read_bytes(card_png(doc)).document == shared, "a card changed it"
        assert to_text(doc)[0], "no drawing"
        as_fumen = None
        with suppress(BadInputError):
            as_fumen, _ = to_fumen(doc)
        assert not as_fumen or read_bytes(as_fumen.encode()), "its fumen cannot be read"
    return True
