"""What is written beside a game."""

from collections.abc import Callable

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.formats.model.level import LevelDoc
from game.language import sentences, tr, trc
from game.render import theme
from game.session.options import PlayOptions
from game.session.session import Session
from game.ui.screens.play.overlay import TEST_KEY
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.keycaps import draw_keycap, keycap_width
from game.ui.toolkit.painter import Painter
from game.ui.views.level_text import Paragraph, draw_paragraphs, level_words, rule_words

KEY_LINE = theme.COMPACT
_NARROWEST = 120
_GOES_BACK = trc("beside the picture of a key", "goes back")
_SHOWS_KEYS = trc("beside the picture of a key", "shows the keys")


def hovers(play: Progress) -> bool:
    return play.level.rules.hovers and play.level.mode_traits.has_grid


def key_hint(play: Progress, keys: Callable[[str], str]) -> str:
    """For the rules that a player cannot guess."""
    rules, by_mouse = play.level.rules, hovers(play)
    is_usual = rules.drop_key == "lock" and not rules.down_locks and rules.spin != "corners"
    if is_usual and not (rules.hovers or rules.flip or rules.tray or rules.double_turn):
        return ""
    falls = rules.start_level and not rules.hovers and play.level.mode_traits.has_grid
    piece = play.piece or play.hand.ahead(-1)
    is_long = piece and len(piece.form.poses[0].cells) > 1
    has_ends = rules.double_turn and is_long and not by_mouse
    hints = []
    if by_mouse:
        hints.append(
            tr("Drag a piece to where it goes.") if rules.tray else tr("Click where it goes.")
        )
    if by_mouse and piece and len(piece.form.shape.poses) > 1:
        hints.append(tr("Right-click turns."))
    if rules.flip:
        hints.append(tr("{key} flips.", key=keys("flip")))
    if rules.tray and not by_mouse:
        hints.append(
            tr("Click a piece to pick it, or press its number or {key}.", key=keys("hold"))
        )
    if has_ends:
        hints.append(
            tr("With no room to turn, press {key} twice to swap the piece's ends.", key=keys("cw"))
        )
    if falls and rules.drop_key == "land":
        hints.append(tr("{key} lands the piece, but does not lock it.", key=keys("drop")))
    if falls and rules.drop_key == "none":
        hints.append(tr("There is no hard drop."))
    if falls and rules.down_locks:
        hints.append(tr("{key} locks a piece that has landed.", key=keys("down")))
    if rules.spin == "corners":
        hints.append(tr("Only a T spins: three corners around it must be solid."))
    return sentences(*hints)


def draw_key_line(p: Painter, box: Box, options: PlayOptions) -> None:
    """At the foot of the box."""
    if box.w <= _NARROWEST:
        return
    key, words = (TEST_KEY, _GOES_BACK) if options.is_test else ("F1", _SHOWS_KEYS)
    line = box.cut_bottom(KEY_LINE)[0]

    def draw() -> None:
        cap, width = keycap_width(p, key, theme.CAPTION), p.width_of(words, theme.SMALL)
        p.panel(label := line._replace(w=min(line.w, cap + width + 3 * theme.S)))
        place, text = label.inset(theme.S, 0).cut_left(cap, theme.S)
        draw_keycap(p, place.centred(cap, theme.CAPTION), key)
        p.text(words, text, theme.TEXT, theme.SMALL)

    p.as_before((key, line), draw)


def words_on(
    p: Painter, doc: LevelDoc, play: Progress, hint: str, is_taught: bool = False
) -> tuple[Paragraph, ...]:
    def paragraphs() -> list[Paragraph]:
        rules = rule_words(play) if doc.is_puzzle and not is_taught else []
        return [*level_words(play, doc.description), *rules]

    passed = isinstance(play, StagedPlay) and play.passed
    words = p.derived(play.level, (passed, "surroundings", is_taught), paragraphs)
    return *words, Paragraph(hint, theme.GOLD, theme.SMALL, 150)


def words_beside(p: Painter, session: Session, hint: str) -> tuple[Paragraph, ...]:
    practice = tr("Practice: nothing counts") if session.options.is_practice else ""
    words = words_on(p, session.doc, session.game.play, hint, session.is_taught)
    return Paragraph(practice, theme.WARNING, theme.SMALL, theme.lines(2)), *words


def draw_surroundings(p: Painter, box: Box, shown: tuple[Paragraph, ...]) -> Box:
    """Gives the rest of the box."""
    if box.w <= _NARROWEST:
        return box
    column = Stack(box, theme.S)

    def draw() -> Box:
        draw_paragraphs(p, column, shown)
        return column.rest

    return p.as_before((shown, box), draw)
