"""The database's tables. Alembic creates them; statements are built on the Core tables below."""

from sqlalchemy import BigInteger, Index, Integer, Text
from sqlmodel import Field, SQLModel


class ActionRow(SQLModel, table=True):
    """One step in a channel. Rows are only appended, and the newest holds the table's state.

    `origin` is the action whose state this row shows, and `redo` the newest undo that can be redone.
    `parent` is, for an action, the origin before it, and for an undo, the row before it. 0 means none.
    """

    __tablename__ = "actions"

    channel: int = Field(sa_type=BigInteger, primary_key=True)
    seq: int = Field(sa_type=Integer, primary_key=True)
    interaction: int = Field(sa_type=BigInteger, unique=True)
    tap: int | None = Field(sa_type=BigInteger, unique=True)
    actor: int = Field(sa_type=BigInteger)
    at: int = Field(sa_type=BigInteger)
    origin: int
    parent: int
    redo: int
    format: int
    record: bytes
    state: bytes


class ChannelRow(SQLModel, table=True):
    """Where a table lives, and its pinned board. `warned` lists the obstacles to it that have been reported."""

    __tablename__ = "channels"

    channel: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    guild: int | None = Field(sa_type=BigInteger, index=True)
    parent: int | None = Field(sa_type=BigInteger, index=True)
    starter: int = Field(sa_type=BigInteger, index=True)
    board: int | None = Field(sa_type=BigInteger)
    pinned: bool = False
    warned: str = Field(default="", sa_type=Text)
    # The message that has the buttons, and the first step that it tells, or 0 if it shows the board.
    card: int | None = Field(default=None, sa_type=BigInteger)
    card_seq: int | None = None
    # When the host last restored the channel, in nanoseconds. It tells a running bot to draw the board again.
    restored: int | None = Field(default=None, sa_type=BigInteger, index=True)


class SavedItemRow(SQLModel, table=True):
    """Something that a user or a server keeps outside any table, such as a roster or a foe."""

    __tablename__ = "keepsakes"

    owner: int = Field(sa_type=BigInteger, primary_key=True)
    kind: str = Field(sa_type=Text, primary_key=True)
    key: str = Field(sa_type=Text, primary_key=True)
    name: str = Field(sa_type=Text)
    format: int
    body: str = Field(sa_type=Text)


class LongButtonRow(SQLModel, table=True):
    """What a button does, when that is too long for Discord's 100 characters."""

    __tablename__ = "long_buttons"

    key: str = Field(sa_type=Text, primary_key=True)
    channel: int = Field(sa_type=BigInteger, index=True)
    actor: int = Field(sa_type=BigInteger)
    at: int = Field(sa_type=BigInteger, index=True)
    payload: str = Field(sa_type=Text)


class PersonRow(SQLModel, table=True):
    """Someone whose id is in a channel's steps. It outlasts pruning.

    `played` is false for one whom only an imported save seated. `agreed` is the interaction of the step that was
    newest when they agreed to delete the channel's games. `nudged` is when they last nudged the others, and `told`
    when they were last mentioned because someone seated them.
    """

    __tablename__ = "people"

    channel: int = Field(sa_type=BigInteger, primary_key=True)
    person: int = Field(sa_type=BigInteger, primary_key=True, index=True)
    played: bool
    agreed: int | None = Field(default=None, sa_type=BigInteger)
    nudged: int | None = Field(default=None, sa_type=BigInteger)
    told: int | None = Field(default=None, sa_type=BigInteger)


class ResultRow(SQLModel, table=True):
    """How one side finished a game. It outlasts pruning.

    `seq` is the step that gave the result, and `began` tells the game. A guest has their host's `person`.
    `void` is the later step that took the result back, so that it can be restored.
    `seated` is the seat's user even where the result does not count for them, so that they can be forgotten.
    A side is off the record while it `waits_for` its own user, or the others, to confirm that they played.
    """

    __tablename__ = "results"
    __table_args__ = (Index("ix_results_game", "channel", "began", "seq"),)

    channel: int = Field(sa_type=BigInteger, primary_key=True)
    seq: int = Field(sa_type=Integer, primary_key=True)
    side: int = Field(sa_type=Integer, primary_key=True)
    began: int = Field(sa_type=BigInteger)
    game: str = Field(sa_type=Text)
    at: int = Field(sa_type=BigInteger)
    person: int = Field(sa_type=BigInteger)
    guest: bool
    name: str = Field(sa_type=Text)
    finish: str = Field(sa_type=Text)
    void: int | None = None
    seated: int | None = Field(default=None, sa_type=BigInteger)
    waits_for: str | None = Field(default=None, sa_type=Text)


class _LeagueRow(SQLModel, table=True):
    __tablename__ = "leagues"

    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    guild: int = Field(sa_type=BigInteger, index=True)
    name: str = Field(sa_type=Text)
    game: str = Field(sa_type=Text)
    has_ended: bool


class _MemberRow(SQLModel, table=True):
    __tablename__ = "league_members"

    league: int = Field(sa_type=BigInteger, primary_key=True)
    id: int = Field(sa_type=BigInteger, primary_key=True)
    person: int = Field(sa_type=BigInteger, index=True)
    name: str = Field(sa_type=Text)


class _MatchRow(SQLModel, table=True):
    """A league's `Match`. `void` is the later step that took it back, as in `results`."""

    __tablename__ = "league_matches"

    league: int = Field(sa_type=BigInteger, primary_key=True)
    id: int = Field(sa_type=BigInteger, primary_key=True)
    winner: int = Field(sa_type=BigInteger)
    loser: int = Field(sa_type=BigInteger)
    is_draw: bool
    state: str = Field(sa_type=Text)
    named_by: int | None = Field(default=None, sa_type=BigInteger)
    confirmed: int | None = Field(default=None, sa_type=BigInteger)
    channel: int | None = Field(default=None, sa_type=BigInteger, index=True)
    began: int | None = Field(default=None, sa_type=BigInteger)
    seq: int | None = None
    void: int | None = None


class BlockRow(SQLModel, table=True):
    """A large part of a channel's states that never changes, such as a stat block. States hold its digest."""

    __tablename__ = "blocks"

    channel: int = Field(sa_type=BigInteger, primary_key=True)
    digest: str = Field(sa_type=Text, primary_key=True)
    body: bytes


class DepartureRow(SQLModel, table=True):
    """A server that has removed the bot, and when. Its games are kept for a while."""

    __tablename__ = "departures"

    guild: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: int = Field(sa_type=BigInteger)


class ErasureRow(SQLModel, table=True):
    """A channel that a user has asked to be taken out of, and the names found for them there so far, as JSON."""

    __tablename__ = "erasures"

    person: int = Field(sa_type=BigInteger, primary_key=True)
    channel: int = Field(sa_type=BigInteger, primary_key=True)
    names: str = Field(sa_type=Text)


class StaleBoardRow(SQLModel, table=True):
    """A board's message that still shows a forgotten user or a deleted table."""

    __tablename__ = "stale_boards"

    channel: int = Field(sa_type=BigInteger, primary_key=True)
    mark: int = Field(sa_type=BigInteger, primary_key=True)
    board: int = Field(sa_type=BigInteger)


class BlockedRow(SQLModel, table=True):
    """A user or a server that the host has blocked, and when."""

    __tablename__ = "blocked"

    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: int = Field(sa_type=BigInteger)


METADATA = SQLModel.metadata
_LEAGUES, _MEMBERS, _MATCHES = (METADATA.tables[name] for name in ("leagues", "league_members", "league_matches"))
ERASURES, STALE_BOARDS, BLOCKED = (METADATA.tables[name] for name in ("erasures", "stale_boards", "blocked"))
PEOPLE, BLOCKS, DEPARTURES, RESULTS = (METADATA.tables[name] for name in ("people", "blocks", "departures", "results"))
ACTIONS, CHANNELS, SAVED_ITEMS, LONG_BUTTONS = (
    METADATA.tables[name] for name in ("actions", "channels", "keepsakes", "long_buttons")
)
