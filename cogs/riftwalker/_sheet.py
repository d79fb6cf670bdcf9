"""A Walker's sheet, and the menus that build a Power."""

from dataclasses import replace

from cogs.kit.present.blocks import Aside, Block, Result, Status, Title
from cogs.kit.present.cards import Card, Form
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import bold, dotted
from cogs.kit.present.marks import counters_of
from cogs.kit.present.screens import More
from cogs.kit.present.tools import notes_on
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import act
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Query
from cogs.riftwalker import board
from cogs.riftwalker._power_words import power_line, what_it_does
from cogs.riftwalker._turn_choices import power_choices
from cogs.riftwalker.words import COLOUR
from engine.base.errors import RuleError
from engine.base.model import Actor, Ref
from engine.base.names import find
from engine.base.wording import Language, Series, Text, sentences, term
from engine.riftwalker.actions import DefinePowers, RemovePower, SetAway
from engine.riftwalker.notation.bestiary import POOLS
from engine.riftwalker.notation.powers import EFFECTS, MOST_POWERS, REACHES, built_power, read_powers
from engine.riftwalker.state import RiftTable, Walker

_EXAMPLE = "Fireball: damage endurance; targets d6\nMend: heal any\nDodge: pass speed"  # not a message
_POWERS_IN_ENGLISH = Text("I read Powers only in English, but the menus are in your language.")


async def _table_and_walker(context: Context, ref: Ref | None) -> tuple[RiftTable, Walker]:
    """Return the named Walker, or else the viewer's first, or else the party's."""
    table = await context.table()
    if not isinstance(table, RiftTable) or not table.pieces:
        raise RuleError(Text("There is no Walker in this channel. Add one with /roster add."))

    def is_own(walker: Walker) -> bool:
        return table.player(walker.owner).user == context.user

    if ref is not None:
        return table, find(ref, table.pieces, Text("Walker"), is_own, table.label)
    return table, max(table.pieces, key=lambda each: (is_own(each), not each.away))


def _may_run(table: RiftTable, viewer: Actor, walker: Walker) -> bool:
    return not table.ended and (table.player(walker.owner).user == viewer.user or table.is_run_by(viewer))


class ShowSheet(Query):
    kind = "riftwalker.ShowSheet"
    walker: int | None = None

    async def draw(self, context: Context) -> Card:
        table, walker = await _table_and_walker(context, self.walker)
        card = Card(_sheet(table, walker), COLOUR, again=self.but(walker=walker.id))
        others = [Choice(table.label(each), ShowSheet(walker=each.id)) for each in table.pieces if each is not walker]
        if _may_run(table, context.actor, walker):
            uses = [replace(each, price="") for each in power_choices(table, walker)]
            card.groups.append(Group(Text("✨ Use a Power…"), uses, wide=3))
            card.buttons = _changes(walker)
        card.groups.append(Group(Text("Show another Walker…"), others, wide=0))
        return card


def _sheet(table: RiftTable, walker: Walker) -> list[Block]:
    owner = table.player(walker.owner)
    state = (table.square_of(walker), table.is_out(walker) and Text("💤 out"), walker.away and Text("🚪 away"))
    bonuses = [
        Text("{pool} {bonus:+}", pool=term(pool.title()), bonus=bonus)
        for pool in POOLS
        if (bonus := getattr(walker, f"{pool}_damage"))
    ]
    facts = [
        board.walker_lines(walker)[1],
        bonuses and Text("Damage: {bonuses}", bonuses=Series(", ", bonuses)),
        dotted(
            Text("Armour {armour}", armour=walker.armour),
            walker.critical_wounds
            and Text.plural("🩸 {count} critical wound", "🩸 {count} critical wounds", count=walker.critical_wounds),
            *counters_of(walker),
            *counters_of(owner),
        ),
        *(Text("🌀 {condition}", condition=board.affliction_in_words(each)) for each in walker.afflictions),
        bold(Text("Power Dice: {left} of {most}", left=walker.power_dice, most=walker.power_dice_max)),
    ]
    return [
        Title(dotted(walker.name, owner.name, *state)),
        *(Status(each) for each in facts if each),
        *notes_on(walker),
        *([*map(power_line, walker.powers)] or [Aside(Text("No Powers yet. A Walker starts with three."))]),
    ]


def _changes(walker: Walker) -> list[Choice]:
    absence = Text("Mark as back") if walker.away else Text("Mark as away")
    return [
        *([Choice(Text("Add a Power"), BuildPower(walker=walker.id))] if len(walker.powers) < MOST_POWERS else ()),
        *([Choice(Text("Remove a Power"), RemovePower(walker=walker.id))] if walker.powers else ()),
        Choice(Text("Set counters or notes"), More(subject=walker.id)),
        Choice(absence, SetAway(walker=walker.id, away=not walker.away)),
    ]


class WritePowers(Submission):
    kind = "riftwalker.WritePowers"
    walker: Ref | None = None

    async def form(self, context: Context) -> Form:
        return Form(Text("Write Powers"), Text("One Power on each line"), _EXAMPLE, long=True)

    async def submit(self, context: Context) -> None:
        await act(context.interaction, DefinePowers(text=self.text, walker=self.walker))


class BuildPower(Query):
    """The fields are clauses, as `EFFECTS` and `REACHES` have them."""

    kind = "riftwalker.BuildPower"
    walker: Ref | None = None
    effect: str | None = None
    also: str | None = None

    async def draw(self, context: Context) -> Card:
        table, walker = await _table_and_walker(context, self.walker)
        if not _may_run(table, context.actor, walker):
            raise RuleError(Text("You can make Powers only for your own Walker. Add one with /roster add."))
        rule = Text("A Power always works. It has two effects on one target, or one on d6 targets or for d6 rounds.")
        card = Card([Title(Text("A new Power for {walker}", walker=table.label(walker))), Aside(rule)], COLOUR)
        language = context._language_for(private=False)
        firsts = [Choice(_in_words(each, language), self.but(effect=each, also=None)) for each in EFFECTS]
        card.groups.append(
            Group(Text("Change what it does…" if self.effect else "Choose what it does…"), firsts, wide=0)
        )
        # With no Walker named, the engine asks a player who has several.
        define = DefinePowers(walker=self.walker)
        if self.effect and (power := built_power(self.effect, self.also)):
            power = power._said_in(language)
            card.lines.insert(1, Result(Text("✨ {effect}", effect=what_it_does(power))))
            seconds = [each for each in (*REACHES, *EFFECTS) if built_power(self.effect, each)]
            choices = [Choice(_in_words(each, language), self.but(also=each)) for each in seconds]
            card.groups.append(Group(Text("Add an effect, targets or rounds…"), choices, wide=0))
            clauses = "; ".join(power.clauses())  # not a message
            card.buttons.append(Choice(Text("Name it and keep it…"), define.but(text=clauses), "main", asks="name"))
        card.buttons.append(Choice(Text("Write it as a line…"), WritePowers(walker=self.walker), asks="text"))
        return card


async def with_its_language_checked(context: Context, action: DefinePowers) -> DefinePowers:
    """Tell a user of another language why their Powers are refused, and offer the menus."""
    # A Power that comes with its name was built from the menus.
    if action.name is None and await context._typed_languages():
        try:
            await context.offloader.read_input(len(action.text), read_powers, action.text)
        except RuleError as problem:
            context.reopen = context.reopen or Choice(Text("Add a Power"), BuildPower(walker=action.walker), "main")
            raise RuleError(sentences(str(problem), _POWERS_IN_ENGLISH)) from None
    return action


def _in_words(clause: str, language: Language) -> str:
    if clause in REACHES:
        return Text("d6 targets") if clause == REACHES[0] else Text("one target, for d6 rounds")
    power = built_power(clause, None)
    assert power is not None
    return what_it_does(power._said_in(language))
