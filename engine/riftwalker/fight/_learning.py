"""The Powers that a Walker has: gaining one, losing one, and finding one by its name."""

from collections.abc import Sequence

from engine.base.errors import Option, Question, RuleError
from engine.base.names import exactly, find_named, fold, match, valid_name
from engine.base.text import listed
from engine.base.wording import Text
from engine.riftwalker.actions import DefinePowers, RemovePower, UsePower
from engine.riftwalker.events import PowerRemoved, PowersDefined
from engine.riftwalker.fight.checks import may_run, own_walker, require_own
from engine.riftwalker.notation.powers import MOST_POWERS, Power, read_powers
from engine.riftwalker.state import RiftPlay, Walker


def define_powers(play: RiftPlay, action: DefinePowers) -> None:
    if action.name is None:
        powers = read_powers(action.text)
    else:
        powers = (read_powers(f"Power: {action.text}")[0].but(name=valid_name(action.name)),)  # not a message
    walker = own_walker(play, action.walker, action)
    held = {fold(each.name): each for each in (*walker.powers, *powers)}
    if len(held) > MOST_POWERS:
        raise RuleError(
            Text("{walker} can have {most} Powers. Make room with /power remove.", walker=walker.name, most=MOST_POWERS)
        )
    play.update(walker, powers=tuple(held.values()))
    play.emit(PowersDefined(walker=play.table.label(walker), powers=powers, dice=walker.power_dice))
    if replaced := [each.name for each in walker.powers if exactly(each.name, powers)]:
        play.remark(Text("That replaces the earlier {powers}.", powers=listed(replaced)))
    if unusual := [each.name for each in powers if not each.fits_a_framework]:
        play.remark(
            Text(
                "The author's rule allows two effects on one target, or one effect on d6 targets or for d6 turns. "
                "I will play {powers} as written, so agree it with your table.",
                powers=listed(unusual),
            )
        )


def remove_power(play: RiftPlay, action: RemovePower) -> None:
    walker, power = power_named(play, action, Text("Remove which Power?"))
    play.update(walker, powers=tuple(each for each in walker.powers if each is not power))
    play.emit(PowerRemoved(walker=play.table.label(walker), name=power.name))


def _power_meant(play: RiftPlay, name: str, held: Sequence[tuple[Walker, Power]]) -> Power:
    powers = [power for _, power in held]
    if exact := exactly(play._as_named(name, powers), powers):
        return exact
    own = {fold(power.name): power for walker, power in held if play.owns(walker)}
    every = {fold(power.name): power for _, power in held}
    return match(name, list(own.values())) or find_named(name, list(every.values()), Text("Power"))


def power_named(play: RiftPlay, action: UsePower | RemovePower, prompt: Text) -> tuple[Walker, Power]:
    """Return a Power and whose it is. With no Walker named, the actor's own come first."""
    table = play.table
    if action.walker is None and table.pieces:
        walkers = [each for each in table.pieces if each.powers]
    else:
        walkers = [own_walker(play, action.walker, action)]
    held = [(walker, power) for walker in walkers for power in walker.powers]
    if action.name is not None and held:
        name = fold(_power_meant(play, action.name, held).name)
        held = [(walker, power) for walker, power in held if fold(power.name) == name]
        require_own(play, max((walker for walker, _ in held), key=lambda walker: may_run(play, walker)))
    held = [each for each in held if play.owns(each[0])] or [each for each in held if may_run(play, each[0])]
    if not held:
        raise RuleError(Text("There is no Power to choose from yet. /power define makes one."))
    if action.name is None or len(held) > 1:
        options = [
            Option(
                Text("{walker}: {power}", walker=table.label(walker), power=power.name),
                action.but(walker=walker.id, name=power.name),
            )
            for walker, power in held
        ]
        raise Question(prompt, options)
    walker, power = held[0]
    play.pin(walker=walker.id, name=power.name)
    return walker, power
