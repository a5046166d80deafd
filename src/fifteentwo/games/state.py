"""The immutable state of a hosted game, and how each log entry changes it."""

from enum import StrEnum
from typing import Literal, NamedTuple

from fifteentwo.engine import Level
from fifteentwo.errors import GameNotFoundError
from fifteentwo.games.log_entries import (
    DELETED_NAME,
    ChatMessageSent,
    GameCancelled,
    GameCreated,
    HintTaken,
    LogEntry,
    RematchOffered,
    RematchStarted,
    SeatAnonymized,
    SeatAssigned,
    SeatsSwapped,
    TallyUpdated,
)
from fifteentwo.rules import Event, EventKind, Game, Match, Pack, Phase, Record, Step


class SetupPhase(StrEnum):
    """The phases before the rules' own."""

    WAITING = "waiting"
    CANCELLED = "cancelled"


class EndReason(StrEnum):
    SCORE = "score"
    RESIGNATION = "resignation"


class GameHeader(NamedTuple):
    """What is fixed when a game is created, and stored beside its log."""

    game_id: str
    secret: bytes
    created_at: float
    invite_code: str | None = None
    previous_id: str | None = None
    """The game that this is a rematch of."""


class Participant(NamedTuple):
    player_id: str
    seat: int
    is_owner: bool


class Occupant(NamedTuple):
    """Who sits in a seat: see `SeatAssigned`."""

    name: str | None = None
    level: Level | None = None

    @property
    def is_open(self) -> bool:
        return self == _NO_OCCUPANT


_NO_OCCUPANT = Occupant()


class ChatEntry(NamedTuple):
    seat: int
    kind: Literal["message", "hint", "takeover"]
    text: str = ""
    """Empty for a deleted message, and for the other kinds."""


class GameState(NamedTuple):
    header: GameHeader
    pack: Pack
    settings: GameCreated
    game: Game
    occupants: tuple[Occupant, ...]
    names: tuple[str, ...]
    """By seat, made unique."""
    host_seat: int
    tally: tuple[int, ...]
    participants: tuple[Participant, ...] = ()
    """Stored beside the log. Every change to them advances `version`."""
    is_cancelled: bool = False
    chat: tuple[ChatEntry, ...] = ()
    hinted_turns: frozenset[tuple[int, int]] = frozenset()
    """Each seat and turn at which a hint was taken."""
    rematch_offers: tuple[int, ...] = ()
    rematch_id: str | None = None
    version: int = 0
    pending_entries: tuple[LogEntry, ...] = ()
    """Applied, but not yet committed."""
    truncated_event_count: int = 0
    """Events dropped from the front of `game.events`, which are otherwise half of a game's memory."""

    @classmethod
    def create(cls, header: GameHeader, settings: GameCreated) -> GameState:
        options = settings.options
        occupants, tally = (_NO_OCCUPANT,) * options.seats, (0,) * options.side_count
        game, names = Game.start(options), _build_names(occupants)
        return cls(header, Pack(header.secret), settings, game, occupants, names, settings.host_seat, tally)

    @property
    def id(self) -> str:
        return self.header.game_id

    @property
    def has_started(self) -> bool:
        return not self.is_cancelled and _NO_OCCUPANT not in self.occupants

    @property
    def has_ended(self) -> bool:
        return self.is_cancelled or self.game.outcome is not None

    @property
    def end_reason(self) -> EndReason | None:
        if not self.game.outcome:
            return None
        return EndReason.SCORE if self.game.outcome.resigned is None else EndReason.RESIGNATION

    @property
    def phase(self) -> Phase | SetupPhase:
        if self.has_started:
            return self.game.phase
        return SetupPhase.CANCELLED if self.is_cancelled else SetupPhase.WAITING

    @property
    def waiting_seats(self) -> tuple[int, ...]:
        return self.game.waiting if self.has_started else ()

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, (name, level) in enumerate(self.occupants) if name and not level]

    @property
    def waiting_computer_seat(self) -> int | None:
        """A computer's seat that has a move to make."""
        for seat in self.waiting_seats:
            if self.occupants[seat].level:
                return seat
        return None

    @property
    def has_deleted_player(self) -> bool:
        return Occupant(DELETED_NAME) in self.occupants

    @property
    def owner_ids(self) -> dict[int, str]:
        """By seat."""
        return {seat: player_id for player_id, seat, is_owner in self.participants if is_owner}

    @property
    def match(self) -> Match | None:
        """Including this game, if it is over."""
        match, outcome = self.settings.match, self.game.outcome
        return match.add_outcome(outcome) if match and outcome else match

    @property
    def record(self) -> Record:
        assert not self.truncated_event_count
        return Record(self.game, self.names, self.pack)

    @property
    def last_event_number(self) -> int:
        """Events are numbered from 1."""
        return self.truncated_event_count + len(self.game.events)

    def find_seat(self, player_id: str | None) -> int | None:
        for participant in self.participants:
            if participant.player_id == player_id:
                return participant.seat
        return None

    def get_seat(self, player_id: str | None) -> int:
        """Raises `GameNotFoundError` if `player_id` has no seat."""
        if (seat := self.find_seat(player_id)) is None:
            raise GameNotFoundError
        return seat

    def get_event(self, event_number: int) -> Event:
        assert event_number > self.truncated_event_count
        return self.game.events[event_number - self.truncated_event_count - 1]

    def find_deal_number(self, event_number: int) -> int:
        """Return the number of the deal of the hand that holds `event_number`, or 1 before the first deal."""
        while event_number > 1 and self.get_event(event_number).kind is not EventKind.DEAL:
            event_number -= 1
        return max(event_number, 1)

    def truncate_events(self, event_number: int) -> GameState:
        """Return this state without the events of the hands before the one that holds `event_number`."""
        if (
            event_number <= self.truncated_event_count
            or self.get_event(event_number).hand == self.game.events[0].hand
        ):
            return self
        truncated_count = self.find_deal_number(event_number) - 1
        events = self.game.events[truncated_count - self.truncated_event_count :]
        return self._replace(game=self.game._replace(events=events), truncated_event_count=truncated_count)

    def append(self, *entries: LogEntry) -> GameState:
        """Apply `entries` and any cards that they make due from the pack, adding all to `pending_entries`."""
        state, appended = self, list[LogEntry]()
        for entry in entries:
            state = state.apply(entry)
            appended.append(entry)
            while not state.game.waiting and not state.game.outcome:
                appended.append(step := state.pack.get_chance_step(state.game))
                state = state.apply(step)
        return state._replace(pending_entries=(*self.pending_entries, *appended))

    def apply(self, entry: LogEntry) -> GameState:
        """The reducer: return the state after `entry`."""
        if isinstance(entry, Step):
            return self._replace(game=self.game.apply(entry))
        match entry:
            case GameCreated():
                return self
            case SeatAssigned(seat, name, level):
                state = self._add_chat_entry(ChatEntry(seat, "takeover")) if self.has_started else self
                return state._replace_occupants({seat: Occupant(name, level)})
            case SeatsSwapped():
                occupants = {entry.map_seat(seat): self.occupants[seat] for seat in entry}
                chat = tuple(item._replace(seat=entry.map_seat(item.seat)) for item in self.chat)
                return self._replace_occupants(occupants)._replace(
                    host_seat=entry.map_seat(self.host_seat), chat=chat
                )
            case SeatAnonymized(seat):
                level = self.occupants[seat].level
                return self._replace_occupants({seat: Occupant(DELETED_NAME, level)})._replace(
                    chat=tuple(item._replace(text="") if item.seat == seat else item for item in self.chat),
                    # A rematch needs every person's consent.
                    rematch_offers=self.rematch_offers if level else (),
                )
            case GameCancelled():
                return self._replace(is_cancelled=True)
            case TallyUpdated(win_counts):
                return self._replace(tally=win_counts)
            case ChatMessageSent(seat, text):
                return self._add_chat_entry(ChatEntry(seat, "message", text))
            case HintTaken(seat):
                hinted_turns = self.hinted_turns | {(seat, self.game.move_counts[seat])}
                return self._add_chat_entry(ChatEntry(seat, "hint"))._replace(hinted_turns=hinted_turns)
            case RematchOffered(seat):
                return self._replace(rematch_offers=(*self.rematch_offers, seat))
            case RematchStarted(game_id):
                return self._replace(rematch_id=game_id)

    def _replace_occupants(self, changes: dict[int, Occupant]) -> GameState:
        occupants = tuple(changes.get(seat, occupant) for seat, occupant in enumerate(self.occupants))
        return self._replace(occupants=occupants, names=_build_names(occupants))

    def _add_chat_entry(self, chat_entry: ChatEntry) -> GameState:
        return self._replace(chat=(*self.chat, chat_entry))


def _build_names(occupants: tuple[Occupant, ...]) -> tuple[str, ...]:
    """Return a name for each of `occupants`, numbering any duplicates."""
    names = [name or (level.title() if level else "") for name, level in occupants]
    return tuple(
        f"{name} {names[: seat + 1].count(name)}" if name and names.count(name) > 1 else name or "Open seat"
        for seat, name in enumerate(names)
    )
