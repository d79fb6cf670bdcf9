"""What a Walker can do on their turn, as buttons and menus."""

from dataclasses import replace

from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import clip, dotted, percent
from cogs.riftwalker import board
from cogs.riftwalker._power_words import what_it_does
from engine import legal_actions
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.forecast.policy import advice
from engine.riftwalker.actions import Attack, UsePower
from engine.riftwalker.fight.checks import chance_of, dice_for
from engine.riftwalker.fight.flow import next_walker
from engine.riftwalker.notation.bestiary import POOLS, WORN_BY, Pool
from engine.riftwalker.state import Foe, RiftTable, Walker
from engine.shared.squares import distances

_ATTACK = Text("⚔️ Attack or hinder…")


def next_attack(table: RiftTable) -> Group:
    """Offer an attack by the Walker who is suggested next. With the bot as GM, it is a whole one."""
    walker = next_walker(table)
    if walker is None or not (attacks := legal_actions(table, only=Attack)):
        return Group(_ATTACK, [])
    name = table.label(walker)
    if forced := [each for each in attacks if each.on_an_ally and each.walker == walker.id]:
        return Group(_ATTACK, [Choice(Text("Attack an ally with {walker}", walker=name), forced[0])])
    if table.settings.gm == "bot" and (ways := _whole_attacks(table, walker)):
        return Group(_ATTACK, [_whole(table, advice(table, walker) or ways[0], is_alone=True)])
    label = Text("Act with {walker}" if table.is_a_scene else "Attack with {walker}", walker=name)
    # A lone scene leaves nothing to ask.
    scene = table.living[0].id if table.is_a_scene and len(table.living) == 1 else None
    return Group(_ATTACK, [Choice(label, Attack(walker=walker.id, foe=scene))])


def other_attacks(table: RiftTable) -> Group:
    """Offer each foe. The card is everyone's, so distances are from the Walker who is suggested next."""
    if table.settings.gm == "bot" and (walker := next_walker(table)):
        choices = [_whole(table, each) for each in _whole_attacks(table, walker)][: MENU_SIZE - 1]
        choices.append(Choice(Text("Choose another Walker or pool…"), Attack(), personal=True))
        label = Text(
            "🎯 Choose for {walker}…" if table.is_a_scene else "⚔️ Choose for {walker}…", walker=table.label(walker)
        )
        return Group(label, choices, wide=0)
    attacks = {each.foe: each for each in legal_actions(table, only=Attack)}
    walker = next((each for each in table.standing if not each.acted), None) if table.map else None
    steps = distances(table, walker) if walker else {}

    def price(foe: Foe) -> str:
        if walker is None or foe.id not in steps:
            return dotted(board.numbers_in_words(foe), table.square_of(foe))
        away = Text.plural(
            "{count} square from {walker}",
            "{count} squares from {walker}",
            count=steps[foe.id],
            walker=clip(table.label(walker), 16),
        )
        return dotted(board.numbers_in_words(foe), away)

    choices = [Choice(foe.name, attacks[foe.id], price=price(foe)) for foe in table.foes if foe.id in attacks]
    return Group(Text("🎯 Work on…") if table.is_a_scene else _ATTACK, choices, wide=0)


def _whole_attacks(table: RiftTable, walker: Walker) -> list[Attack]:
    """List a Walker's best pool against each track of each foe, the most hurt first, and then the hinderings."""
    steps = distances(table, walker)
    attacks = []
    hinderings = []
    for attack in legal_actions(table, only=Attack):
        if not isinstance(attack.foe, int) or (foe := by_id(attack.foe, table.foes)) is None:
            continue
        usable = [pool for pool in foe.scene or POOLS if pool != "might" or steps.get(foe.id, 1) <= 1]
        ways = (
            [[pool] for pool in usable]
            if foe.scene
            else [[p for p in usable if p in WORN_BY[track]] for track in WORN_BY]
        )
        best = [_best(walker, pools) for pools in ways if any(map(walker.pool, pools))]
        attacks += [(_share_left(foe, pool), attack.but(walker=walker.id, pool=pool)) for pool in best]
        if best and (foe.threat or foe.veiled):
            hinderings.append(attack.but(walker=walker.id, pool=_best(walker, best), hinder=True))
    attacks.sort(key=lambda each: (each[0], -walker.pool(each[1].pool or "might")))
    return [*(attack for _, attack in attacks), *hinderings]


def _best(walker: Walker, pools: list[Pool]) -> Pool:
    return max(pools, key=lambda pool: (dice_for(walker, pool, 0), getattr(walker, f"{pool}_damage")))


def _share_left(foe: Foe, pool: Pool) -> float:
    track = foe.tracks[0] if pool in WORN_BY["endurance"] else foe.tracks[-1]
    return foe.left(track) / foe.most(track)


def _whole(table: RiftTable, attack: Attack, *, is_alone: bool = False) -> Choice:
    """Label an attack that needs no question. One that `is_alone` on a button also says whose it is."""
    foe = next(each for each in table.foes if each.id == attack.foe)
    walker = next(each for each in table.pieces if each.id == attack.walker)
    pool = term(str(attack.pool).title())
    means = Text("{walker}'s {pool}", walker=table.label(walker), pool=pool) if is_alone else pool
    if is_alone and not foe.scene:
        return Choice(Text("Hinder {foe}" if attack.hinder else "Attack {foe}", foe=foe.name), attack, price=means)
    if is_alone and len(table.living) > 1:
        return Choice(Text("Hinder {foe}" if attack.hinder else "Work on {foe}", foe=foe.name), attack, price=means)
    if attack.hinder:
        label = Text("Hinder {foe}: {means}", foe=foe.name, means=means)
    elif foe.scene and len(table.living) == 1:
        label = Text("Use {means}", means=means)
    else:
        label = Text("Work on {foe}: {means}" if foe.scene else "Attack {foe}: {means}", foe=foe.name, means=means)
    odds = percent(chance) if (chance := chance_of(table, attack)) is not None else ""
    return Choice(label, attack, price=odds if is_alone else dotted(odds, board.numbers_in_words(foe)))


def power_choices(table: RiftTable, walker: Walker) -> list[Choice]:
    usable = {each.name: each for each in legal_actions(table, only=UsePower) if each.walker == walker.id}
    return [
        Choice(Text("Use {power}", power=power.name), usable[power.name], price=what_it_does(power))
        for power in walker.powers
        if power.name in usable
    ]


def powers_menu(table: RiftTable) -> Group:
    """Offer every Power that can be used, starting with those of the Walkers who have yet to act."""
    choices = []
    for walker in sorted(table.standing, key=lambda each: each.acted):
        for choice in power_choices(table, walker) if walker.powers else ():
            label = Text.plural(
                "{use}: {walker}, {count} die left",
                "{use}: {walker}, {count} dice left",
                count=walker.power_dice,
                use=choice.label,
                walker=table.label(walker),
            )
            choices.append(replace(choice, label=label))
    return Group(Text("✨ Use a Power…"), choices, wide=0, more=UsePower())
