"""Taking a Walker, and healing one."""

import functools
from collections.abc import Iterable

from engine.base._languages import own_words
from engine.base._own_names import is_called, ours_among
from engine.base.errors import Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX
from engine.base.names import find_word
from engine.base.wording import Language, Text, term
from engine.core.events import PiecesAdded
from engine.riftwalker.actions import Heal, SetAway, TakeWalker
from engine.riftwalker.events import Healed, WoundHealed
from engine.riftwalker.fight.checks import own_walker
from engine.riftwalker.fight.endings import review_the_party, tell_who_is_out
from engine.riftwalker.notation.bestiary import POOLS, Pool
from engine.riftwalker.notation.powers import Power, read_powers
from engine.riftwalker.party import READY_MADE, READY_MADE_DAMAGE, READY_MADE_POWERS
from engine.riftwalker.state import RiftPlay, RiftTable, Walker


def heal(play: RiftPlay, action: Heal) -> None:
    walker = own_walker(play, action.walker, action)
    hurt = walker.hurt_pools
    if walker.critical_wounds and not hurt:
        _heal_a_wound(play, walker, play.table)
        return
    if not hurt or (action.pool and action.pool not in hurt):
        raise RuleError(
            Text(
                "{walker} has nothing to heal there. To raise a maximum, use /adjust, as in stat:might-max.",
                walker=walker.name,
            )
        )
    if action.pool is None and len(hurt) > 1:
        options = [
            Option(
                Text("{pool} {size}/{most}", pool=term(pool.title()), size=walker.pool(pool), most=walker.most(pool)),
                action.but(pool=pool),
            )
            for pool in hurt
        ]
        raise Question(Text("Which pool of {walker} is healed?", walker=walker.name), options)
    pool = action.pool or hurt[0]
    missing = walker.most(pool) - walker.pool(pool)
    if action.amount is None:
        raise ask_number(
            Text("How much {pool} does {walker} regain?", pool=term(pool.title()), walker=walker.name),
            action,
            "amount",
            range(1, min(missing, 9) + 1),
        )
    if not 1 <= action.amount <= STAT_MAX:
        raise RuleError(Text("Healing runs from 1 to {most:,}.", most=STAT_MAX))
    restore(play, walker, pool, action.amount)


def restore(play: RiftPlay, walker: Walker, pool: Pool, amount: int) -> None:
    """Heal a pool up to its maximum, and with it one critical wound."""
    before = play.table
    if amount := min(amount, walker.most(pool) - walker.pool(pool)):
        healed = play.add(walker, **{pool: amount})
        play.emit(Healed(walker=walker.name, pool=pool, amount=amount, now=healed.pool(pool)))
    _heal_a_wound(play, walker, before)


def _heal_a_wound(play: RiftPlay, walker: Walker, before: RiftTable) -> None:
    """Take off one critical wound, as any healing does."""
    if walker.critical_wounds:
        play.emit(WoundHealed(walker=walker.name, left=play.add(walker, critical_wounds=-1).critical_wounds))
    if tell_who_is_out(play, [walker], before):
        review_the_party(play)


def take_walker(play: RiftPlay, action: TakeWalker) -> None:
    typed = next((each for each in READY_MADE if is_called(action.name, each)), action.name)
    english = find_word(typed, READY_MADE, Text("ready-made Walker"))
    name = own_words(english, play.language)
    if taken := ours_among(english, play.table.pieces):
        raise RuleError(
            Text(
                "{player} plays the {walker}. Choose another.", player=play.table.player(taken.owner).name, walker=name
            )
        )
    player = play.acting_player(play.table.players, None)
    *pools, armour = READY_MADE[english]
    stats: dict[str, int] = dict(zip(POOLS, pools, strict=True))
    stats |= {f"{pool}_damage": bonus for pool, bonus in zip(POOLS, READY_MADE_DAMAGE[english], strict=True)}
    powers = _powers_of(english, play.language)
    set_maxima(play, play.recruit(Walker, player, name, numbered=False, armour=armour, powers=powers, **stats))
    play.emit(PiecesAdded(player=player.name, names=(name,)))
    play.remark(Text("The {walker}'s stats and Powers are Shardkeeper's own, not the author's.", walker=name))


@functools.cache
def _powers_of(name: str, language: Language) -> tuple[Power, ...]:
    return tuple(each._said_in(language) for each in read_powers(READY_MADE_POWERS[name]))


def require_present(pieces: Iterable[object]) -> None:
    for walker in pieces:
        if isinstance(walker, Walker) and walker.away:
            back = Option(Text("Bring {walker} back", walker=walker.name), SetAway(walker=walker.id, away=False))
            raise RuleError(Text("{walker} is away, and cannot be a target.", walker=walker.name), [back])


def reconcile(play: RiftPlay, walker: Walker, stat: str) -> None:
    """Bring a pool down to a maximum that has been lowered."""
    if stat == "power-dice-max":
        play.update(walker, power_dice=min(walker.power_dice, walker.power_dice_max))
    elif stat == "power-dice":
        play.update(walker, power_dice_max=max(walker.power_dice, walker.power_dice_max))
    for pool in POOLS:
        if stat == f"{pool}-max":
            play.update(walker, **{pool: min(walker.pool(pool), getattr(walker, f"{pool}_max"))})


def set_maxima(play: RiftPlay, walker: Walker) -> None:
    play.update(walker, power_dice_max=walker.power_dice, **{f"{pool}_max": walker.pool(pool) for pool in POOLS})
