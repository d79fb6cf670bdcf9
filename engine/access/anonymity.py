"""Taking one user's name and id out of a table and its events, and leaving the game playable."""

import re
from collections.abc import Collection
from typing import Any

from engine.base.limits import NOTE_CHARACTERS
from engine.base.model import Action, Actor, Event, Frozen, FrozenT
from engine.base.names import fresh_names
from engine.base.wording import Text
from engine.core.events import Adjusted, Remark
from engine.core.play import Play
from engine.core.table import NOBODY, AnyTable, Benched, Markable, PieceNote, Player
from engine.core.tools import Noted
from engine.dice.rolling import Dice
from engine.registry import GAMES

FORMER_PLAYER = Actor(user=NOBODY, name="Former player")  # not a message


def seats_of(table: AnyTable | None) -> list[Player]:
    """Return the seats in use, and those on the bench."""
    return table._every_seat if table else []


def without_user(table: AnyTable, user: int) -> tuple[AnyTable, str]:
    """Make a user's seat a guest's, with its pieces and shards, which the others can play on or free.

    Also return the seat's new name.
    """
    [alias] = fresh_names(
        FORMER_PLAYER.name, 1, [seat.name for seat in seats_of(table) if seat.user != user or seat.guest]
    )

    def anonymous(seat: Player) -> Player:
        if seat.user != user:
            return seat.but(host=None) if seat.host == user else seat
        name = seat.name if seat.guest else alias
        return seat.but(user=NOBODY, guest=True, name=name, joined_as=None, host=None, is_unconfirmed=False)

    bench = tuple(entry.but(player=anonymous(entry.player)) for entry in table.bench)
    removed = tuple(each for each in table.removed if each != user)
    table = table.but(players=tuple(map(anonymous, table.players)), bench=bench, removed=removed)
    play: Play[Any] = Play(table, FORMER_PLAYER, Action(), Dice(Action(), lambda key, sides: 0, real=False))
    GAMES[table.game].removed(play)
    return play.table, alias


def without_notes_by(value: FrozenT, user: int, names: Collection[str], alias: str) -> FrozenT:
    """Return a table, or anything on it, without a user's notes, and with `alias` for their names in the others'."""

    def cleaned(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(cleaned(each) for each in part if not (isinstance(each, PieceNote) and each.user == user))
        if isinstance(part, PieceNote):
            return part.but(text=text_without(part.text, names, alias)[:NOTE_CHARACTERS])
        return without_notes_by(part, user, names, alias) if isinstance(part, Markable | Benched) else part

    fields = {name: cleaned(part) for name, part in vars(value).items() if part and isinstance(part, tuple | Frozen)}
    return value.but(**fields | ({"notes": None} if fields.get("notes") == () else {}))


def event_without(event: Event, names: Collection[str], alias: str) -> Event:
    """Return an event with `alias` wherever it calls a player by one of `names`."""
    if isinstance(event, Remark):
        return event.but(text=text_without(event.text, names, alias))
    if isinstance(event, Noted):
        heading = event.heading and text_without(event.heading, names, alias)
        event = event.but(text=text_without(event.text, names, alias), heading=heading)
    fields = ("name",) if isinstance(event, Adjusted) and event.noun == Player.noun else event.player_fields
    changes = {}
    for field, value in vars(event).items():
        is_the_player = field in fields and value in names and not isinstance(value, Text)
        changes[field] = alias if is_the_player else _value_without(value, names, alias)
    return event.but(**changes)


def _value_without(value: Any, names: Collection[str], alias: str) -> Any:
    match value:
        case tuple():
            return tuple(_value_without(each, names, alias) for each in value)
        case Frozen():
            return value.but(**{field: _value_without(each, names, alias) for field, each in vars(value).items()})
        case str():
            return _label_without(value, names, alias)
    return value


def _label_without(label: str, names: Collection[str], alias: str) -> str:
    """Clean the label of a namesake: a player's, as in “Sol (player)”, or their piece's, as in “Kara (Sol)”."""
    if any(label == f"{name} ({Player.noun})" for name in names):
        return alias
    if isinstance(label, Text):
        return text_without(label, names, alias)
    for name in names:
        if label.endswith(f" ({name})"):
            return f"{label.removesuffix(f' ({name})')} ({alias})"
    return label


def text_without(text: str, names: Collection[str], alias: str) -> str:
    """Return a text with `alias` for each of `names`. Of a `Text` only the values change, never our own words."""
    if not names:
        return text
    # One pass, since a name may be a word of the alias.
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")
    titles = {game.title for game in GAMES.values()}.difference(names)

    def cleaned(words: str) -> str:
        return words if words in titles else pattern.sub(alias, words)

    return text.with_words(cleaned) if isinstance(text, Text) else cleaned(text)
