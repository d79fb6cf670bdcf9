"""The working copy of a table while one action is applied. Rules change the table only through this."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from engine.base._languages import AUTO, language_for
from engine.base._own_names import as_named
from engine.base.errors import Option, Question, RuleError
from engine.base.limits import PIECES_PER_PLAYER, STAT_MAX
from engine.base.model import Action, Actor, Event, Ref, changed
from engine.base.names import Named, by_id, find, fold, fresh_names, match, similar, unknown, valid_name
from engine.base.wording import ENGLISH, Language, Text, term
from engine.core.events import NamedAnew, Remark
from engine.core.table import Piece, PieceT, Player, PlayerT, TableT, Thing
from engine.dice.rolling import Dice

ThingT = TypeVar("ThingT", bound=Thing)


def capped(number: int, most: int = STAT_MAX) -> int:
    return max(0, min(number, most))


class Play(Generic[TableT]):
    def __init__(self, table: TableT, actor: Actor, action: Action, dice: Dice, language: Language = ENGLISH) -> None:
        self.table = table
        self._surrounding_language = language
        self.actor = actor
        self.action = action
        self.dice = dice
        self.events: list[Event] = []
        self._pinned: dict[str, Any] = {}

    @property
    def language(self) -> Language:
        """The language in which our own names are stored at this table."""
        chosen = self.table.settings.language
        return self._surrounding_language if chosen == AUTO else language_for(chosen)

    def pin(self, **fields: Any) -> None:
        """Say what typed fields of the action turned out to mean, such as the id of a named piece.

        A question's options then carry that, and so have the same prices as if the piece had been tapped.
        """
        self._pinned |= fields

    def pin_options(self, refusal: RuleError) -> None:
        refusal.options = tuple(replace(each, action=self._with_pins(each.action)) for each in refusal.options)
        if refusal.pick:
            refusal.pick = replace(refusal.pick, action=self._with_pins(refusal.pick.action))

    def _with_pins(self, answer: Action) -> Action:
        """Fill the pinned fields into an answer, but for those that it has changed itself."""
        if type(answer) is not type(self.action):
            return answer
        given = vars(answer)
        asked = vars(self.action)
        # A rule may hand on to another, whose action has fields that this one lacks.
        same = {name for name in asked if given[name] == asked[name]}
        return answer.but(**{name: value for name, value in self._pinned.items() if name in same})

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def remark(self, text: str) -> None:
        self.emit(Remark(text=text))

    def change(self, **fields: Any) -> None:
        self.table = changed(self.table, fields)

    def new_id(self) -> int:
        issued = self.table.next_id
        self.change(next_id=issued + 1)
        return issued

    def new_ids(self, count: int) -> range:
        first = self.table.next_id
        self.change(next_id=first + count)
        return range(first, first + count)

    def give_turn(self, side: int | None) -> None:
        self.change(turn=side, beat=self.new_id())

    def place(self, thing: ThingT) -> ThingT:
        self.change(**{thing.shelf: (*getattr(self.table, thing.shelf), thing)})
        return thing

    def discard(self, thing: Thing) -> None:
        self.change(**{thing.shelf: tuple(each for each in getattr(self.table, thing.shelf) if each.id != thing.id)})

    def current(self, thing: ThingT) -> ThingT:
        shelf: Sequence[ThingT] = getattr(self.table, thing.shelf)
        return by_id(thing.id, shelf) or thing

    def update(self, thing: ThingT, **fields: Any) -> ThingT:
        shelf: list[ThingT] = list(getattr(self.table, thing.shelf))
        identifier = thing.id
        for position, each in enumerate(shelf):
            if each.id == identifier:
                shelf[position] = updated = changed(each, fields)
                self.table = changed(self.table, {thing.shelf: tuple(shelf)})
                return updated
        return changed(thing, fields)

    def add(self, thing: ThingT, **amounts: int) -> ThingT:
        """Move stats up or down. They stop at 0 and at the limit."""
        thing = self.current(thing)
        return self.update(thing, **{stat: capped(getattr(thing, stat) + by) for stat, by in amounts.items()})

    def recruit(self, sort: type[PieceT], owner: Player, name: str, *, numbered: bool = False, **stats: Any) -> PieceT:
        """Give a player a new piece, under the next free form of its name."""
        taken = [piece.name for piece in self.table.pieces_of(owner)]
        if len(taken) >= PIECES_PER_PLAYER:
            raise RuleError(
                Text(
                    "{player} can have {most} pieces. Make room with /roster remove.",
                    player=owner.name,
                    most=PIECES_PER_PLAYER,
                )
            )
        [name] = fresh_names(valid_name(name), 1, taken, always_number=numbered)
        return self.place(sort(id=self.new_id(), name=name, owner=owner.id, **stats))

    def owns(self, thing: Thing) -> bool:
        """Whether a seat or piece is the actor's, or that of someone who shares their phone."""
        seat = by_id(thing.owner, self.table.players) if isinstance(thing, Piece) else thing
        return isinstance(seat, Player) and self.actor.user in (seat.user, seat.host)

    def acting_player(self, players: Sequence[PlayerT], named: Ref | None, *, on_turn: bool = False) -> PlayerT:
        """Return the named player, or the actor. What is done `on_turn` is for their guest, on that guest's turn."""
        if named is not None:
            return find(named, players, "player")
        own = [player for player in players if self.owns(player)]
        holder = by_id(self.table.turn, own) if on_turn else None
        if found := holder or next(
            (player for player in own if player.user == self.actor.user and not player.guest), None
        ):
            return found
        if "player" not in type(self.action).model_fields:
            raise RuleError(Text("That needs a seat of your own, and every seat is taken."))
        raise Question(
            Text("For whom?"), [Option(player.name, self.action.but(player=player.id)) for player in players]
        )

    def named_piece(self, ref: Ref, pieces: Sequence[PieceT], noun: str, *, may_be_new: bool) -> PieceT | None:
        """Return the piece, or None for a new one. Unless it `may_be_new`, ask first, so that a typo makes nothing."""
        if may_be_new and isinstance(ref, str):
            wanted = fold(ref)
            return self.match(ref, [piece for piece in pieces if fold(piece.name) == wanted], noun)
        if found := self.match(ref, pieces, noun):
            return found
        name = valid_name(str(ref))
        options = [Option(self.table.label(each), self.action.but(model=each.id)) for each in similar(name, pieces)]
        problem = (
            unknown(name, pieces, noun, self.table.label) if options else Text("I have not met {name} yet.", name=name)
        )
        new = Option(Text("New {noun}: {name}", noun=term(noun), name=name), self.action.but(new=True))
        raise Question(problem, [*options, new])

    def note_near_names(self, made: Piece, candidates: Sequence[Piece]) -> None:
        """Say so if a new piece may be a slip for one of the `candidates`."""
        if near := similar(made.name, candidates)[:2]:
            labels = tuple(map(self.table.label, near))
            self.emit(NamedAnew(name=made.name, near=tuple(each.id for each in near), labels=labels))

    def pieces_for(self, pieces: Sequence[PieceT], player: Ref | None) -> Sequence[PieceT]:
        """Return the pieces that a name may mean: the named player's, or everyone's."""
        if player is None:
            return pieces
        owner = find(player, self.table.players, "player")
        return [piece for piece in pieces if piece.owner == owner.id]

    def find(self, ref: Ref, things: Sequence[ThingT], noun: str) -> ThingT:
        ref = self._as_named(ref, things) if isinstance(ref, str) else ref
        return find(ref, things, noun, self.owns, self.table.label)

    def _as_named(self, typed: str, things: Sequence[Named]) -> str:
        """Take a name of ours in English too, at a table that has it in another language."""
        return typed if self.language is ENGLISH else as_named(typed, things)

    def match(self, ref: Ref, things: Sequence[ThingT], noun: str) -> ThingT | None:
        """Like `find`, but an unknown name gives None, so that the rule can ask about it."""
        return self.find(ref, things, noun) if isinstance(ref, int) else match(ref, things, self.owns, self.table.label)
