"""The API's JSON, as typed dictionaries. The OpenAPI document describes every field.

Later versions add cards, event types, decision kinds, action types and fields: accept unknown ones.
"""

from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar

T = TypeVar("T")
Status = Literal["waiting", "active", "finished"]


class Page(TypedDict, Generic[T]):
    items: list[T]
    next: str | None


class Player(TypedDict):
    id: str
    name: str
    program: bool
    created_at: str


class SignedIn(Player):
    token: str
    device_id: str


class SignedUp(SignedIn):
    recovery_code: str


class Device(TypedDict):
    id: str
    label: str | None
    push_handle: str | None
    current: bool
    created_at: str


class AddedDevice(Device):
    token: str


class DeviceSettings(TypedDict, total=False):
    label: str | None
    push_handle: str | None


class HandCard(TypedDict):
    card: str
    value: int
    """Units of supply that it is worth now."""
    compass: str | None


class Space(TypedDict):
    lane: int
    row: int


class DiscardedPathCard(TypedDict):
    card: str
    icon: bool


class PathCard(Space, DiscardedPathCard):
    face_down: bool


class TableSeat(TypedDict):
    seat: int
    name: str
    alive: bool
    forfeited: bool
    lane: int
    row: int
    hand_size: int
    has_picked: bool
    skill: NotRequired[str]
    skull: NotRequired[bool]
    fell_at: NotRequired[Space | None]


class Seat(TableSeat):
    player_id: str | None
    bot: str | None
    open: bool
    invited_id: str | None


class Resolving(TypedDict):
    seat: int
    card: str | None
    target: int | None


class Exit(TypedDict):
    exit: int
    tried: bool
    door: str | None


class SkullTurn(TypedDict):
    value: int
    points: int
    attacked: bool


class Board(TypedDict):
    goal_row: int
    path: list[PathCard]
    draw_pile_size: int
    discards: list[HandCard]
    path_pile_size: int
    path_discards: list[DiscardedPathCard]
    playing: HandCard | None
    resolving: Resolving | None
    sharks: NotRequired[list[Space]]
    exits: NotRequired[list[Exit]]
    skull_turn: NotRequired[SkullTurn | None]
    skull_cards_seen: NotRequired[list[int]]
    die: NotRequired[str | None]


class Asked(TypedDict):
    seat: int
    kind: str


class WaitingFor(Asked):
    deadline: str


class SeenHand(TypedDict):
    seat: int
    hand: list[HandCard]


class You(TypedDict):
    seat: int
    hand: list[HandCard]
    pick: HandCard | None
    looking_at: SeenHand | None
    auto_react: bool


class Action(TypedDict):
    id: str
    type: str
    label: str
    card: NotRequired[str]
    target: NotRequired[int]
    value: NotRequired[int]
    compass: NotRequired[str | None]
    shark: NotRequired[int]
    lane: NotRequired[int]
    row: NotRequired[int]
    exit: NotRequired[int]


class Decision(TypedDict):
    id: str
    kind: str
    prompt: str
    deadline: str
    default: str
    actions: list[Action]


class Event(TypedDict):
    seq: int
    type: str
    text: str
    seat: NotRequired[int]
    target: NotRequired[int]
    card: NotRequired[str]
    cards: NotRequired[list[HandCard]]
    count: NotRequired[int]
    amount: NotRequired[int]
    turn: NotRequired[int]
    lane: NotRequired[int]
    row: NotRequired[int]
    direction: NotRequired[str]
    cause: NotRequired[str]
    pile: NotRequired[str]
    icon: NotRequired[bool]
    kind: NotRequired[str]
    shark: NotRequired[int]
    face: NotRequired[str]
    won: NotRequired[bool]
    exit: NotRequired[int]
    door: NotRequired[str]
    points: NotRequired[int]
    reason: NotRequired[str]
    winner: NotRequired[int]


class Result(TypedDict):
    reason: str
    winner: int | None
    ranks: list[int] | None


class Clock(TypedDict):
    turn_seconds: int
    reaction_seconds: int


class NewClock(TypedDict, total=False):
    turn_seconds: int
    reaction_seconds: int


class NewSeat(TypedDict):
    type: Literal["me", "open", "bot"]
    bot: NotRequired[str]


class Game(TypedDict):
    id: str
    edition: str
    status: Status
    seq: int
    turn: int
    active_seat: int | None
    seats: list[Seat]
    board: Board
    waiting_for: list[WaitingFor]
    you: You | None
    decision: Decision | None
    events: NotRequired[list[Event]]
    result: Result | None
    deck: str
    custom_deck: bool
    rules_version: int
    clock: Clock
    visibility: Literal["private", "public"]
    seeded: bool
    rated: bool
    anonymous: bool
    origin: str
    creator_id: str | None
    tournament: str | None
    rematch: str | None
    rematch_of: str | None
    created_at: str
    started_at: str | None
    finished_at: str | None
    expires_at: str | None
    bots_at: str | None
    invite: str | None
    seed_hash: str
    seed: str | None
    server_time: str


class Inbox(Page[Game]):
    since: str


class DeckCard(TypedDict):
    id: str
    name: str
    count: int
    text: NotRequired[str]
    source: NotRequired[str]
    units: NotRequired[int]
    effects: NotRequired[list[str]]
    compasses: NotRequired[dict[str, int]]
    icons: NotRequired[int]
    win: NotRequired[list[str]]
    lose: NotRequired[list[str]]
    winning_faces: NotRequired[list[str]]


class _DeckContent(TypedDict):
    edition: str
    game_cards: list[DeckCard]
    path_cards: list[DeckCard]
    note: NotRequired[str]
    path_length: NotRequired[int]
    supply_name: NotRequired[str]
    supply_plural: NotRequired[str]
    die: NotRequired[list[str]]
    skills: NotRequired[list[str]]
    winning_faces: NotRequired[list[str]]
    skull_values: NotRequired[list[int]]


class DeckFile(_DeckContent):
    format: NotRequired[int]
    name: NotRequired[str]


class Deck(_DeckContent):
    format: int
    name: str
    id: str
    custom: bool


class EditionCard(DeckCard):
    pile: str


class Edition(TypedDict):
    id: str
    name: str
    description: str
    note: str
    min_seats: int
    max_seats: int
    deck: str
    cards: list[EditionCard]


class Bot(TypedDict):
    id: str
    description: str


class Invite(TypedDict):
    game: Game
    deck: Deck


class ReplayAction(TypedDict):
    seat: int | None
    action: str
    by: str


class Replay(TypedDict):
    format: int
    rules_version: int
    game: NotRequired[dict[str, Any]]
    deck: DeckFile
    seed: str
    seed_hash: str
    names: list[str]
    actions: list[ReplayAction]
    events: NotRequired[list[Event]]
    result: Result


class OpenSeat(TableSeat):
    hand: list[HandCard]
    pick: HandCard | None


class Frame(TypedDict):
    step: int
    action: ReplayAction | None
    events: list[Event]
    turn: int
    active_seat: int | None
    seats: list[OpenSeat]
    board: Board
    waiting_for: list[Asked]
    result: Result | None


class FieldError(TypedDict):
    field: str
    message: str


class Rating(TypedDict):
    edition: str
    rank: int
    name: str
    player_id: str | None
    bot: str | None
    program: bool
    rating: float
    mu: float
    sigma: float
    games: int
    wins: int


class Leaderboard(TypedDict):
    items: list[Rating]
    next: str | None
    you: Rating | None


class Entrant(TypedDict):
    entrant: int
    name: str
    player_id: str | None
    bot: str | None
    program: bool
    status: str
    games_at_once: int | None


class Tournament(TypedDict):
    id: str
    name: str
    status: str
    seq: int
    format: str
    edition: str
    deck: str
    custom_deck: bool
    seats: int
    games: int
    clock: Clock
    games_at_once: int
    max_entrants: int
    entry: str
    entry_code: str | None
    check_in: bool
    auto_start: int | None
    drop_after: int | None
    anonymous: bool
    rated: bool
    organiser_id: str
    organiser_name: str
    entrant_count: int
    ready_count: int
    you: Entrant | None
    round: int | None
    rounds: int | None
    games_finished: int
    games_running: int
    games_waiting: int
    created_at: str
    started_at: str | None
    finished_at: str | None
    expires_at: str | None


class NewTournament(TypedDict):
    name: str
    edition: str
    format: NotRequired[str]
    seats: NotRequired[int]
    games: NotRequired[int]
    bots: NotRequired[list[str]]
    clock: NotRequired[NewClock]
    deck: NotRequired[str]
    entry: NotRequired[str]
    check_in: NotRequired[bool]
    auto_start: NotRequired[int | None]
    max_entrants: NotRequired[int]
    games_at_once: NotRequired[int]
    drop_after: NotRequired[int | None]
    anonymous: NotRequired[bool]
    rated: NotRequired[bool]
    operator_key: NotRequired[str]


class Standing(Entrant):
    rank: int
    games: int
    wins: int
    forfeits: int
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    round: int | None


class Meeting(TypedDict):
    opponent: int
    games: int
    ahead: int
    behind: int


class HeadToHead(TypedDict):
    entrant: int
    opponents: list[Meeting]


class MatchEntrant(TypedDict):
    entrant: int
    name: str
    wins: int
    forfeits: int


class Match(TypedDict):
    match: int
    round: int
    entrants: list[MatchEntrant] | None
    games_finished: int
    play_offs: int
    winner: int | None
    decided_by: str | None


class TournamentGame(TypedDict):
    id: str
    status: str
    entrants: list[int | None] | None
    round: int | None
    match: int | None
    deal: int | None
    result: Result | None
    replay: str | None


class TournamentExport(TypedDict):
    format: int
    tournament: Tournament
    entrants: list[Entrant]
    standings: list[Standing]
    head_to_head: list[HeadToHead]
    bracket: list[Match]
    games: list[TournamentGame]


class Export(Page[Game]):
    player: Player
    devices: list[Device]
    ratings: list[Rating]
    tournaments: list[Tournament]
