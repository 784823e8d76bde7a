"""All that a host and its guests say to each other. Each message is one JSON object."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from game import __version__
from game.engine.cues import MOST_PLAYERS
from game.engine.inputs import Handling
from game.formats.codecs.input_text import LONGEST_TICKS
from game.formats.model.recording import HandlingDoc
from game.net.links import KEY_BYTES, SIGNATURE_BYTES

VERSION = f"{__version__}+1"
"""Both sides must play by the same rules. Raise the last number when a message changes."""
MOST_WATCHERS = 8
MOST_DEPARTURES = 8
LONGEST_NAME = 20


class Reason(StrEnum):
    """Why somebody is not in a room. Only these travel, so no peer words what a player reads."""

    WRONG_INVITATION = auto()
    DOOR_CLOSED = auto()
    FULL = auto()
    NO_ROOM_TO_WATCH = auto()
    OTHER_VERSION = auto()
    LEFT = auto()
    REMOVED = auto()
    SILENT = auto()
    STALLED = auto()
    NONSENSE = auto()
    FLOOD = auto()
    WRONG_CLOCK = auto()
    FORGERY = auto()
    DODGED_GARBAGE = auto()
    PLAYED_ON = auto()
    HOST_LEFT = auto()


class FoulError(Exception):
    """A peer has broken the protocol."""

    def __init__(self, reason: Reason, player: int | None = None) -> None:
        super().__init__(reason, player)
        self.reason, self.player = reason, player


def plain_name(name: str) -> str:
    """One short line, with nothing that a terminal or a text's direction would obey."""
    shown = "".join(char for char in " ".join(name.split()) if char.isprintable())  # not shown
    return " ".join(shown.split())[:LONGEST_NAME].strip()  # not shown


Number = Annotated[int, Field(ge=0, lt=2**48)]
Reckoned = Annotated[int, Field(ge=0, lt=2**49)]
"""What a guest works out from a number of the host's, however large that was."""
Ticks = Annotated[int, Field(ge=0, le=LONGEST_TICKS)]
PlayerNumber = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
PlayerName = Annotated[str, Field(max_length=200), AfterValidator(plain_name)]
Version = Annotated[str, Field(pattern=r"^[0-9A-Za-z.+]{0,40}$")]
PublicKey = Annotated[str, Field(pattern=rf"^[0-9a-f]{{{2 * KEY_BYTES}}}$")]
Signature = Annotated[str, Field(pattern=rf"^([0-9a-f]{{{2 * SIGNATURE_BYTES}}})?$")]
BotName = Annotated[str, Field(pattern=r"^[a-z]{0,20}$")]
CheckedHandling = Annotated[Handling, AfterValidator(lambda one: HandlingDoc.of(one).value)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Excerpt(Message):
    """One player's log for the ticks from `start` up to `end`. Its texts count from `start`."""

    player: PlayerNumber
    start: Ticks
    end: Ticks
    keys: str = ""
    cues: str = ""
    signature: Signature = ""
    """Of the whole log, with its last excerpt."""


Excerpts = Annotated[tuple[Excerpt, ...], Field(max_length=MOST_PLAYERS)]


# From a guest.


class Greeting(BaseModel):
    """What a guest's first message has in every version."""

    version: Version


class Hello(Message):
    """The first message on each link. A guest who comes back says what it already has."""

    kind: Literal["hello"] = "hello"
    version: Version
    secret: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
    name: PlayerName
    watches: bool
    attempt: Number
    """Counts its links, so that a late one does not displace a newer."""
    is_back: bool = False
    level: Number = 0
    round: Number = 0
    ticks: Annotated[tuple[Ticks, ...], Field(max_length=MOST_PLAYERS)] = ()


class Choices(Message):
    kind: Literal["choices"] = "choices"
    watches: bool
    handling: CheckedHandling
    ready_for: tuple[Number, Reckoned] | None = None
    """The numbers of a level and a round, so that it cannot be taken for a later one."""


class LogReport(Message):
    """Also the sign of life."""

    kind: Literal["log"] = "log"
    time: Reckoned = 0
    """That of the last echo, and the milliseconds since it came."""
    round: Number = 0
    excerpts: Excerpts = ()


class Leave(Message):
    kind: Literal["leave"] = "leave"


# From the host.


class Admission(Message):
    kind: Literal["admission"] = "admission"
    member: Number


class Dismissal(Message):
    """The same in every version."""

    kind: Literal["dismissal"] = "dismissal"
    reason: Reason
    version: Version = ""


class LevelOffer(Message):
    kind: Literal["level"] = "level"
    number: Number
    code: str


class Member(Message):
    id: Number
    """The host's is 0."""
    name: PlayerName
    bot: BotName = ""
    watches: bool = False
    is_ready: bool = False
    is_away: bool = False
    delay: Number = 0
    """Milliseconds to the host and back."""
    wins: Number = 0


class Departure(Message):
    member: Number
    name: PlayerName
    reason: Reason


class RoomState(Message):
    kind: Literal["room"] = "room"
    members: Annotated[tuple[Member, ...], Field(max_length=MOST_PLAYERS + MOST_WATCHERS)]
    seats: Annotated[int, Field(ge=2, le=MOST_PLAYERS)]
    fewest: Annotated[int, Field(ge=2, le=MOST_PLAYERS)]
    """Players for a round to start."""
    is_open: bool
    rounds: Number
    """So many have begun."""
    is_playing: bool
    departures: Annotated[tuple[Departure, ...], Field(max_length=MOST_DEPARTURES)] = ()

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if not member.watches]

    def member(self, id: int) -> Member | None:
        return next((member for member in self.members if member.id == id), None)


class Entrant(Message):
    member: Number
    name: PlayerName
    key: PublicKey
    """The host's, for a bot."""
    handling: CheckedHandling
    bot: BotName = ""


class RoundStart(Message):
    kind: Literal["start"] = "start"
    number: Number
    seed: Number
    entrants: Annotated[tuple[Entrant, ...], Field(min_length=2, max_length=MOST_PLAYERS)]


class Echo(Message):
    """Also the sign of life."""

    kind: Literal["echo"] = "echo"
    time: Number
    """In milliseconds, by the host's clock."""
    tick: Ticks = 0
    """Of the round, by that clock."""
    last_tick: Ticks | None = None
    """If the host has called the round off."""
    excerpts: Excerpts = ()


class RoundEnd(Message):
    kind: Literal["end"] = "end"
    places: Annotated[tuple[Number, ...], Field(max_length=MOST_PLAYERS)]
    signatures: Annotated[tuple[Signature, ...], Field(max_length=MOST_PLAYERS)]


FromGuest = Hello | Choices | LogReport | Leave
FromHost = Admission | Dismissal | LevelOffer | RoomState | RoundStart | Echo | RoundEnd
_FROM_GUEST = TypeAdapter[FromGuest](Annotated[FromGuest, Field(discriminator="kind")])
_FROM_HOST = TypeAdapter[FromHost](Annotated[FromHost, Field(discriminator="kind")])


def encoded(message: FromGuest | FromHost) -> bytes:
    fields = message.model_dump_json(exclude_defaults=True)[1:]
    return f'{{"kind":"{message.kind}"{"," * (fields != "}")}{fields}'.encode()


def read_hello(data: bytes) -> Hello:
    """Raises `FoulError`, as do the next two."""
    try:
        if Greeting.model_validate_json(data).version != VERSION:
            raise FoulError(Reason.OTHER_VERSION)
        return Hello.model_validate_json(data)
    except ValidationError:
        raise FoulError(Reason.NONSENSE) from None


def read_from_guest(data: bytes) -> FromGuest:
    try:
        return _FROM_GUEST.validate_json(data)
    except ValidationError:
        raise FoulError(Reason.NONSENSE) from None


def read_from_host(data: bytes) -> FromHost:
    try:
        return _FROM_HOST.validate_json(data)
    except ValidationError:
        raise FoulError(Reason.NONSENSE) from None
