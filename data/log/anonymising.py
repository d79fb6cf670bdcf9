"""Rewriting a shared channel's history without one user. It is the only thing that changes a stored step."""

import json
import secrets
import zlib
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any

from pydantic_core import to_json
from sqlalchemy import and_, delete, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import ACTIONS, CHANNELS, LONG_BUTTONS, PEOPLE, RESULTS, SAVED_ITEMS
from data.errors import NewerFormat, Unreadable
from data.log._erasures import LIBRARIES, names_found, note_names, strike_off
from data.log._stale_boards import mark_stale
from data.log.entry import Entry, Throw
from data.log.reading import NEWEST_INTERACTION, with_blocks
from data.log.rows import PackedAction, StoredRow, block_rows, decode, row_of
from data.log.writer import storing_blocks
from data.workers.offload import Offloader, _vital
from engine.access.anonymity import FORMER_PLAYER, event_without, seats_of, text_without, without_notes_by, without_user
from engine.base.model import Actor
from engine.core.table import NOBODY
from engine.core.tools import Noted

_BATCH = 25
# No action has this kind, so its step can be undone but not played again.
_NO_ACTION: PackedAction = ("", {})
# In a stored button, the kind of one that holds a card's finished pages, where a name may be escaped or cut short.
_PAGES = "|kit.Pages|"


async def _anonymise(offloader: Offloader, database: Database, channel: int, user: int) -> None:
    """Take a user out of a channel. They stay in `people` to the last, so a second try finishes a broken one."""
    oldest_first = select(ACTIONS).where(ACTIONS.c.channel == channel).order_by(ACTIONS.c.seq).limit(_BATCH)
    names: Set[str] = await names_found(database, user, channel)
    last_restore = select(CHANNELS.c.restored).where(CHANNELS.c.channel == channel)
    after, restored = 0, None
    while True:
        rows = await with_blocks(database, channel, await database.read(oldest_first.where(ACTIONS.c.seq > after)))
        rewritten, names = await offloader.in_worker(rewrite, rows, user, names)
        async with database.transaction() as connection:
            await lock_channels(connection, [channel])
            await note_names(connection, user, channel, names)
            if (mark := await connection.scalar(last_restore)) != restored:
                # A restore may have brought the name back to the steps that were done.
                after, restored = 0, mark
                continue
            newest = await connection.scalar(NEWEST_INTERACTION, {"channel": channel})
            if not all([await _replace(database, connection, *pair) for pair in zip(rows, rewritten, strict=True)]):
                # Pruning or another user's request changed a row meanwhile, so these are read again.
                continue
            if newest is None or (rows and newest == rows[-1].interaction):
                await _finish(connection, channel, user, names, newest)
                return
        after = rows[-1].seq if rows else 0


async def _anonymise_saved_items(offloader: Offloader, database: Database, user: int) -> None:
    """Take a user's seat and notes out of others' saved parties, and the buttons that would bring one back."""
    holding = or_(*(SAVED_ITEMS.c.body.contains(f'"{field}":"{user}"') for field in ("user", "host")))
    for row in await database.read(select(SAVED_ITEMS).where(holding)):
        body = await offloader.run_inline_or_in_thread(user, len(row.body), _without_seats, row.body, user)
        same = [SAVED_ITEMS.c[name] == getattr(row, name) for name in ("owner", "kind", "key", "body")]
        async with database.transaction() as connection:
            await connection.execute(update(SAVED_ITEMS).where(*same).values(body=body))
    async with database.transaction() as connection:
        held = LONG_BUTTONS.c.payload.contains(f'\\"user\\":\\"{user}\\"', autoescape=True)
        await connection.execute(delete(LONG_BUTTONS).where(held))
        await strike_off(connection, user, LIBRARIES)


def _without_seats(body: str, user: int) -> str:
    def anonymous(fields: dict[str, Any]) -> dict[str, Any]:
        if isinstance(notes := fields.get("notes"), list):
            fields["notes"] = [each for each in notes if not (isinstance(each, dict) and each["user"] == str(user))]
        if fields.get("host") == str(user):
            fields["host"] = None
        if fields.get("user") != str(user) or "guest" not in fields:
            return fields
        name = fields["name"] if fields["guest"] else f"{FORMER_PLAYER.name} {fields['id']}"
        return fields | {"user": str(NOBODY), "guest": True, "name": name}

    return to_json(json.loads(body, object_hook=anonymous)).decode()


async def _replace(database: Database, connection: AsyncConnection, old: StoredRow, new: dict[str, Any]) -> bool:
    """Write a row's new columns. Return False if it has changed since it was read."""
    bodies = new.pop("blocks", {})
    unchanged = [ACTIONS.c[name] == getattr(old, name) for name in ("channel", "seq", "record", "state")]
    if not (await connection.execute(update(ACTIONS).where(*unchanged).values(new))).rowcount:
        return False
    if fresh := block_rows(old.channel, bodies, old.blocks.keys()):
        await connection.execute(storing_blocks(database), fresh)
    return True


async def _finish(connection: AsyncConnection, channel: int, user: int, names: Set[str], newest: int | None) -> None:
    # Processes know their cached state by this number. With a new one, none can write the name back.
    renumbered = update(ACTIONS).where(ACTIONS.c.interaction == newest).values(interaction=-1 - secrets.randbits(62))
    await connection.execute(renumbered)
    await connection.execute(delete(PEOPLE).where(PEOPLE.c.channel == channel, PEOPLE.c.person == user))
    await _clean_results(connection, channel, user, names)
    started = update(CHANNELS).where(CHANNELS.c.channel == channel, CHANNELS.c.starter == user)
    await connection.execute(started.values(starter=NOBODY))
    buttons = delete(LONG_BUTTONS).where(LONG_BUTTONS.c.channel == channel)
    await connection.execute(buttons.where(LONG_BUTTONS.c.payload.contains(_PAGES)))
    for name in names:
        # Whole, or as the owner in “Kara (Al)”, so that Al does not take the buttons of a Royal Guard.
        quoted = to_json(name).decode()
        naming = (LONG_BUTTONS.c.payload.icontains(each, autoescape=True) for each in (quoted, f"({quoted[1:-1]})"))
        await connection.execute(buttons.where(or_(*naming)))
    await mark_stale(connection, channel)
    await strike_off(connection, user, channel)


async def _clean_results(connection: AsyncConnection, channel: int, user: int, names: Set[str]) -> None:
    results = RESULTS.c
    here = update(RESULTS).where(results.channel == channel)
    theirs = or_(results.person == user, results.seated == user)
    # Earlier releases did not store whom a save had seated. Where the log no longer tells either, it may be this user.
    is_pruned = ~select(ACTIONS.c.seq).where(ACTIONS.c.channel == channel, ACTIONS.c.seq == results.seq).exists()
    perhaps = and_(results.person == NOBODY, results.seated.is_(None), or_(results.name.in_(names), is_pruned))
    await connection.execute(here.where(or_(theirs, perhaps), ~results.guest).values(name=FORMER_PLAYER.name))
    await connection.execute(here.where(theirs).values(person=NOBODY, seated=NOBODY))


@_vital
def rewrite(rows: Sequence[StoredRow], user: int, names: Set[str]) -> tuple[list[dict[str, Any]], Set[str]]:
    """Return the new columns of each row, and every name that the user has gone by so far."""
    rewritten = []
    bodies: dict[str, bytes] = {}
    for row in rows:
        columns: dict[str, Any] = {"actor": NOBODY if row.actor == user else row.actor}
        try:
            entry = decode(row)
        except NewerFormat:
            raise
        except Unreadable:
            # Nothing can be played from a damaged row, but a name could still be read in it.
            rewritten.append(columns | {"record": b"", "state": b""})
            continue
        known_as = [*seats_of(entry.table), entry.actor, entry.author]
        names = names | {
            each.name for each in known_as if each and each.user == user and not getattr(each, "guest", False)
        }
        names |= {seat.dice_key for seat in seats_of(entry.table) if seat.user == user and not seat.guest}
        entry = _without(entry, user, names)
        kind, fields = json.loads(zlib.decompress(row.record))["action"]
        _, new = row_of(entry, _NO_ACTION if _has_text(fields) else (kind, fields), to_json(entry.table))
        # The rows share one copy of each block, or a batch of a large table's would not fit in a worker.
        new["blocks"] = {digest: bodies.setdefault(digest, body) for digest, body in new["blocks"].items()}
        rewritten.append(columns | {name: new[name] for name in ("format", "record", "state", "blocks")})
    return rewritten, names


def _has_text(value: Any) -> bool:
    """Whether an action has any text. A name can be typed nearly anywhere, and cut short or misspelled."""
    if isinstance(value, dict):
        return any(map(_has_text, value.values()))
    return any(map(_has_text, value)) if isinstance(value, list) else isinstance(value, str)


def _without(entry: Entry, user: int, names: Set[str]) -> Entry:
    snapshot = entry.snapshot
    # Someone else at the table may go by the same name.
    names = names - {
        seat.name for seat in (entry.table.players if entry.table else ()) if seat.user != user or seat.guest
    }
    table, alias = without_user(entry.table, user) if entry.table else (None, FORMER_PLAYER.name)
    table = table and without_notes_by(table, user, names, alias)
    if entry.author and entry.author.user == user:
        unwritten = (each.but(text="", heading=None) if isinstance(each, Noted) else each for each in entry.events)
        entry = replace(entry, events=tuple(unwritten))

    def anonymous(actor: Actor | None) -> Actor | None:
        return FORMER_PLAYER if actor and actor.user == user else actor

    def rekeyed(throws: tuple[Throw, ...]) -> tuple[Throw, ...]:
        for name in names:
            throws = tuple((key.replace(f"/{name}/", f"/{alias}/"), side) for key, side in throws)
        return throws

    claims = tuple(
        claim.but(
            users=tuple(each for each in claim.users if each != user),
            joined=tuple(each for each in claim.joined if each != user),
            against=NOBODY if claim.against == user else claim.against,
        )
        for claim in snapshot.claims
    )
    recorded = tuple(each for each in snapshot.recorded if each != user)
    return replace(
        entry,
        actor=anonymous(entry.actor),
        author=anonymous(entry.author),
        events=tuple(event_without(event, names, alias) for event in entry.events),
        rolls=tuple(roll.but(purpose=text_without(roll.purpose, names, alias)) for roll in entry.rolls),
        throws=rekeyed(entry.throws),
        snapshot=replace(snapshot, table=table, owed=rekeyed(snapshot.owed), claims=claims, recorded=recorded),
    )
