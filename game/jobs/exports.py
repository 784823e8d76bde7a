"""A document in the forms in which it is shared, made away from the window."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from game.formats.codecs.card_code import MOST_BYTES
from game.formats.documents import write_json
from game.formats.fumen_levels import to_fumen
from game.formats.importers.drawings.writing import to_text
from game.formats.model.kinds import Document
from game.formats.model.replay import ReplayDoc
from game.formats.problems import plain
from game.formats.sources import readable, write_card_code, write_code
from game.language import joined, sentences, shown, tr, trn
from game.render.card import card_of, card_png
from game.replays.challenges import CHAT_LIMIT, challenge_of
from game.text.summaries import claimed_result

_LONGEST_TITLE = 30


class Clipping(NamedTuple):
    content: str | bytes
    """Text, or a PNG picture."""
    note: str
    """To be said once it is on the clipboard."""
    is_whole: bool = True


class ShownCard(NamedTuple):
    png: bytes
    survives_posting: bool
    preview: Image.Image


def _code_clipping(text: str) -> Clipping:
    advice = tr("Your friend pastes it into BlockFall.")
    if len(text) > CHAT_LIMIT:
        advice = tr("That is too long for some chats; the file holds the same.")
    copied = trn(
        "The text is copied: {count} character.",
        "The text is copied: {count} characters.",
        len(text),
    )
    return Clipping(text, sentences(copied, advice))


def outgrows_a_card(doc: Document) -> bool:
    """Known much sooner than the card is drawn."""
    size = len(write_code(doc))
    return size > MOST_BYTES and (size > 2 * MOST_BYTES or not write_card_code(doc))


def _code(doc: Document) -> str:
    return readable(write_code(doc).encode()).decode()


def as_code(doc: Document) -> Clipping:
    return _code_clipping(_code(doc))


def boast_of(replay: ReplayDoc) -> str:
    """Call it in the window, since a worker does not know the sender's language."""
    name = plain(shown(replay.name))[:_LONGEST_TITLE] or tr("Untitled")
    return shown(
        tr("Beat this in BlockFall! {name}: {result}", name=name, result=claimed_result(replay))
    )


def as_challenge(replay: ReplayDoc, boast: str) -> Clipping:
    """With those words for the chat, where they fit."""
    code = _code(challenge_of(replay))
    message = f"{boast}\n{code}"  # not shown
    return _code_clipping(code if len(code) <= CHAT_LIMIT < len(message) else message)


def as_fumen(doc: Document) -> Clipping:
    text, left_out = to_fumen(doc)
    losses = tr("It leaves out: {losses}.", losses=joined("; ", left_out)) if left_out else ""
    return Clipping(text, sentences(tr("The fumen is copied."), losses), not left_out)


def as_drawing(doc: Document) -> Clipping:
    text, content = to_text(doc)
    # In a fence, chat programs keep the columns in line.
    fenced = f"```\n{text}\n```"  # not shown
    return Clipping(fenced, tr("A drawing is copied. It shows only {content}.", content=content))


def as_card(doc: Document) -> bytes:
    return readable(card_png(doc))


def shown_card(doc: Document, width: int) -> ShownCard:
    """With a picture of it that is at most so many pixels wide."""
    card = card_of(doc)
    preview = Image.open(BytesIO(readable(card.png))).convert("RGBA")
    preview.thumbnail((width, width), Image.Resampling.LANCZOS)
    return ShownCard(card.png, card.survives_posting, preview)


def as_file(doc: Document) -> bytes:
    return readable(write_json(doc).encode())
