"""Showing how stat blocks were understood, and mending one move with menus."""

import math
from collections.abc import Mapping, Sequence

from cogs.kit.present.blocks import Block, Caution, Detail, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice, Group, Multi, Style
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation, Query
from cogs.riftwalker import words
from cogs.riftwalker._scene_words import deadline_in_words, pools_of
from cogs.riftwalker.board import LEGEND
from cogs.riftwalker.saved import FOES, RestoreFoes, known_foes, ways_to_update_encounters
from data.keeping.library import stored_item
from engine.base.errors import RuleError
from engine.base.text import listed, quoted
from engine.base.wording import Series, Text, term
from engine.riftwalker.notation.bestiary import Condition, FoeType, Move, Tactic
from engine.riftwalker.notation.mending import Part, against_walkers, among_foes, with_move, without_its_prose

# By a foe's name and then a move's lowest face: the text that was not understood.
Unread = Mapping[str, Mapping[int, Sequence[str]]]
_TITLES: dict[Part, Text] = {
    "check": Text("Check"),
    "targets": Text("Targets"),
    "damage": Text("Damage"),
    "push": Text("Push"),
    "condition": Text("Condition"),
    "dice": Text("Its dice"),
    "until": Text("It lasts"),
    "amount": Text("How much"),
    "whom": Text("For whom"),
}
_FEW_BUTTONS = 3


def preview(foe: FoeType, unread: Unread | None = None) -> list[Block]:
    """Return a foe's name with its stats, then how each of its moves was read."""
    by_face = (unread or {}).get(foe.name, {})
    name = Title(foe.name, foe.stat_line)
    lines: list[Block] = [Detail(Markdown("*{about}*", about=foe.about))] if foe.about else []
    if foe.scene:
        lines.append(Result(Text("🎬 A scene, which {pools} can work on", pools=pools_of(foe.scene))))
    if foe.countdown:
        lines.append(deadline_in_words(foe.countdown))
    for move in foe.moves:
        lines += words.understood(move, by_face.get(move.low, ()), is_a_scene=bool(foe.scene))
    return [name, *(line.listed_under(name) for line in lines)]


def ways_to_mend(foes: Sequence[FoeType], unread: Unread | None = None) -> list[Group | Multi]:
    """Return a menu of moves. Those that were not understood come first, and a few of them get buttons."""
    moves = [
        (foe, move, bool(move.unread) or move.low in (unread or {}).get(foe.name, {}))
        for foe in foes
        for move in foe.moves
    ]
    moves.sort(key=lambda each: not each[2])

    def mend(foe: FoeType, move: Move) -> Mend:
        return Mend(foe=foe.name, face=move.low)

    buttons = [
        Choice(Text("Mend {move}", move=move.name), mend(foe, move), "plain" if position else "main")
        for position, (foe, move, is_unread) in enumerate(moves[:_FEW_BUTTONS])
        if is_unread
    ]
    menu = [
        Choice(Text("⚠️ {foe}: {move}" if is_unread else "{foe}: {move}", foe=foe.name, move=move.name), mend(foe, move))
        for foe, move, is_unread in moves[:MENU_SIZE]
    ]
    return [Group(Text("Mend…"), buttons), Group(Text("Change a move with menus…"), menu, wide=0)]


class Mend(Query):
    """`move` is the draft, which is not saved yet. With none, it starts from the saved move, on a card of its own."""

    kind = "riftwalker.Mend"

    foe: str
    face: int
    move: Move | None = None
    among_foes: bool = False
    # How often the long menus of foes have been turned on.
    turned: int = 0
    # Only an earlier release's buttons have this. A move now holds what was not understood of it.
    marked: tuple[int, ...] = ()

    async def draw(self, context: Context) -> Card:
        foe = await context.services.library.find(FOES, context.user, self.foe)
        if not foe.moves:
            raise RuleError(Text("{foe} has no moves now. /foe edit gives it some.", foe=foe.name))
        saved = foe.move(self.face)
        context.keeps_tapped_card = self.move is None
        move = self.move or without_its_prose(saved)
        is_among_foes = self.among_foes if self.move else bool(saved.tactics and not saved.pools)
        draft = self.but(move=move, among_foes=is_among_foes)
        names = [each.name for each in reversed(await known_foes(context)) if not each.objective]
        language = context._language_for(private=False)
        ways = among_foes(move, names) if is_among_foes else against_walkers(move, language)
        card = Card([Title(Text("Mend a move of {foe}", foe=foe.name)), *words.understood(move)], words.COLOUR)
        if saved.unread:
            card.lines.append(
                Caution(Text("Saving drops what I did not understand: {text}", text=listed(map(quoted, saved.unread))))
            )
        for part, moves in ways.items():
            choices = [Choice(_value(part, each, move), draft.but(move=each)) for each in moves]
            card.groups.append(Group(_title(part, move), self._a_menu_of(choices, draft), wide=0))
        if move != saved:
            # Until something is changed, saving only drops words.
            style: Style = "main" if self.move else "plain"
            card.buttons.append(Choice(Text("Save"), SaveMove(foe=foe.name, move=move), style))
        other_side = Text("Aim it at Walkers…") if is_among_foes else Text("Guard, heal, summon…")
        card.buttons.append(Choice(other_side, draft.but(among_foes=not is_among_foes)))
        if move.notes:
            card.buttons.append(Choice(Text("Drop the note"), draft.but(move=move.but(notes=()))))
        return card

    def _a_menu_of(self, choices: list[Choice], draft: "Mend") -> list[Choice]:
        """Return as many choices as a menu holds, and then one that turns to the next so many."""
        if len(choices) <= MENU_SIZE:
            return choices
        size = MENU_SIZE - 1
        start = self.turned % math.ceil(len(choices) / size) * size
        return [*choices[start : start + size], Choice(Text("Show other foes…"), draft.but(turned=self.turned + 1))]


class SaveMove(Operation):
    kind = "riftwalker.SaveMove"

    foe: str
    move: Move
    marked: tuple[int, ...] = ()

    async def perform(self, context: Context) -> Card:
        foe = with_move(await context.services.library.find(FOES, context.user, self.foe), self.move)
        _, buttons = await RestoreFoes.save(context, [stored_item(foe)])
        buttons += await ways_to_update_encounters(context, [foe])
        unread = {foe.name: {face: foe.move(face).notes for face in self.marked if face != self.move.low}}
        lines = [
            Title(Text("{move} is saved", move=self.move.name)),
            Caution(Text("A fight in progress keeps the old version."), small=True),
        ]
        groups = ways_to_mend([foe], unread)
        return Card(lines, words.COLOUR, groups, buttons, [LEGEND], listing=preview(foe, unread))


def _title(part: Part, move: Move) -> Text:
    if part == "tactics":
        return Text("Add or take out…")
    return Text("{part}: {value}", part=_TITLES[part], value=_value(part, move, move))


def _value(part: Part, move: Move, before: Move) -> str:
    """Return the label for one part of a move."""
    match part:
        case "check" if move.random_pool:
            return Text("a random pool")
        case "check":
            return listed([term(pool.title()) for pool in move.pools], "or") or Text("no check")
        case "targets":
            return words.targets(move)
        case "damage":
            return Text("{dice} damage", dice=str(move.damage)) if move.damage else Text("no damage")
        case "push":
            return Text.plural("{count} square", "{count} squares", count=move.push) if move.push else Text("no push")
        case "condition":
            return move.condition.name if move.condition else Text("no condition")
        case "dice":
            return _modifier(move.condition)
        case "until":
            return _end(move.condition)
        case "tactics" if len(move.tactics) < len(before.tactics):
            gone = next(each for each in before.tactics if each not in move.tactics)
            return Text(
                "Take out {tactic}", tactic=_tactic(gone) if gone.verb in ("hurt", "condition") else term(gone.verb)
            )
        case "tactics" if move.tactics[-1].verb == "hurt":
            return Text("Add damage to itself")
        case "tactics":
            return Text("Add {tactic}", tactic=_tactic(move.tactics[-1]))
        case "amount":
            return _tactic(move.tactics[-1].but(whom=None, foe=None, track=None))
    return words.object_of(move.tactics[-1])


def _modifier(condition: Condition | None) -> Text:
    if condition is None or not condition.modifier:
        return Text("no change")
    if condition.pool is None:
        return Text("{modifier:+} on every pool", modifier=condition.modifier)
    if condition.pool == "checked":
        return Text("{modifier:+} on the checked pool", modifier=condition.modifier)
    return Text("{modifier:+} on {pool}", modifier=condition.modifier, pool=term(condition.pool.title()))


def _end(condition: Condition | None) -> Text:
    if condition is None or condition.until is None:
        return Text("until cleared")
    if condition.until == "action":
        return Text("until next action")
    if condition.until == "round":
        return Text("until next round")
    return Text("until {pool} check", pool=term(condition.until))


def _tactic(tactic: Tactic) -> str:
    """Return a tactic's word, then its amount or its foe."""
    if tactic.verb in ("hurt", "condition") or tactic.on:
        return words.tactic_in_words(tactic)
    verb, *rest = str(tactic).split(" ", 1)
    return Series(" ", [term(verb), *rest])
