"""The state that a page is sent, part by part. It gets a part again whenever that part changes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, SerializeAsAny, SkipValidation

from podium.desktop.networks import Network
from podium.family.experience import Distrust, FallChoice, OnFall
from podium.games.base import Ring
from podium.messages import View
from podium.messages.kinds import Declared, Params
from podium.session.notices import Notice
from podium.sim.view import SimView
from podium.tabletop.events import FaultKind, Question
from podium.tabletop.table import Stack, Table
from podium.voice.choices import Loquacity


class GamePart(View):
    id: str
    name: str
    view: Annotated[SerializeAsAny[View], Declared("unknown")]  # the `View` in that game's own declarations
    paused: bool
    undo: str | None  # the name of the step that Undo would take back
    over: bool
    bots: Sequence[int]
    players: Sequence[str]
    started_ms: int


class TablePart(View):
    stacks: Table
    sure: bool
    unsure: Stack  # the blocks, standing or in hand, that may really be others
    lost: bool  # with no table at all and not lost, the podiums have yet to be heard
    in_hand: Stack
    waiting_for: Sequence[str]  # the podiums that are silent
    faults: Mapping[str, FaultKind]  # and those whose load cell cannot be believed
    question: Question | None
    question_id: int | None
    landing: Table | None  # simulated blocks are seen to land before they are felt, and a call waits for them


class LookPart(View):
    """The family's own, by character or podium."""

    names: Mapping[str, str]
    colours: Mapping[str, str]
    pictures: Mapping[str, str]


class SettingsPart(LookPart):
    volume: float
    muted: bool
    gain: float
    penalty: str
    penalties: Sequence[str]
    sounds_folder: str
    decks: Mapping[str, str | None]  # the name of the family's file, by deck


class PodiumPart(View):
    online: bool
    link: str | None
    weight_g: int | None
    ring: Ring


class UnopenedPort(View):
    name: str
    label: str
    stance: str  # "ask", "silent" or "not_a_podium"


class HostPart(View):
    version: str
    simulated: bool
    demo: bool
    audio: bool
    ready: bool  # a game of stacks can start
    has_real_table: bool  # one has been set up, whichever podiums are in use
    reads_tags: bool  # False: the podiums are built without readers
    ports: Sequence[UnopenedPort]
    notices: Sequence[Notice]


class PlayerRecord(View):
    name: str
    game: str
    played: int
    won: int
    cards: int
    falls: int


class PlayerResult(View):
    name: str | None  # None: forgotten
    score: int
    falls: int
    won: bool


class GameRecord(View):
    id: str
    game: str
    ended_ms: int
    minutes: int
    players: Sequence[PlayerResult]


class RecordsPart(View):
    players: Sequence[PlayerRecord] = ()
    games: Sequence[GameRecord] = ()
    remembered: Sequence[str] = ()  # those with no finished game, of whom a game has kept something


ReportSubject = Literal["penalty", "stacks"]


class ReportsPart(View):
    asking: ReportSubject | None  # what really happened
    count: int
    folder: str


class Guest(View):
    name: str
    online: bool
    waiting: bool  # for a yes at the table
    listed: bool  # it is on the start list


class PhonesPart(View):
    open: bool = False
    url: str | None = None
    networks: Sequence[Network] = ()  # whose addresses `url` could hold
    lapsed: Sequence[str] = ()  # the players whose phones are shut out until they are invited again
    code: str | None = None
    players: Sequence[Guest] = ()


class StartRow(View):
    id: int
    name: str
    bot: bool


class StartListPart(View):
    players: Sequence[StartRow]
    next_id: int
    game: str | None  # the last that was started
    soloist: str  # who last played a game for one
    with_phones: bool
    options: Mapping[str, Annotated[SkipValidation[Mapping[str, object]], Declared("object")]]  # by game


class DownloadPart(View):
    stage: str
    share: float | None  # of this stage, if that can be known
    problem: Params | None  # the `reason` why it failed


class VoicePart(View):
    level: Loquacity = "chatty"
    captions: Sequence[Mapping[str, str]] = ()  # each line by language
    on_a_screen: bool = False  # one of the open screens has an offline voice
    host: str | None = None  # the name of the host's own voice
    offer: str | None = None  # the catalogue's key for the licence of a voice that can be downloaded
    download: DownloadPart | None = None


class ScreenListing(View):
    id: str
    name: str
    paired_ms: int
    online: bool


class CandidateListing(View):
    id: str
    name: str
    order: Sequence[str]


class PairingPart(View):
    on: bool = False
    url: str | None = None
    named_url: str | None = None
    this: str | None = None  # the id of the screen that is told, or None on the host's own
    screens: Sequence[ScreenListing] = ()
    candidates: Sequence[CandidateListing] = ()


class YouPart(View):
    name: str
    seat: int | None
    waiting: bool
    listed: bool


class PageState(View):
    type: Literal["state"] = "state"
    game: GamePart | None
    table: TablePart


class FallsPart(View):
    choice: FallChoice
    on_fall: OnFall
    because: Distrust | None
    uncounted: bool  # the referee has just heard a fall, and left it to the players


class DashboardState(PageState):
    settings: SettingsPart
    podiums: Mapping[str, PodiumPart]
    host: HostPart
    falls: FallsPart
    records: RecordsPart
    reports: ReportsPart
    decks: SkipValidation[Mapping[str, Sequence[object]]]  # every card, in its game's own form
    offers: Mapping[str, Annotated[SerializeAsAny[View], Declared("unknown")]]  # by game: its own `Offer`
    sim: SimView | None
    setup: Annotated[SerializeAsAny[View], Declared('import("../setup/protocol.js").SetupView')] | None
    phones: PhonesPart
    voice: VoicePart = Field(default_factory=VoicePart)
    pairing: PairingPart = Field(default_factory=PairingPart)
    start_list: StartListPart


class PhoneState(PageState):
    settings: LookPart
    you: YouPart
