"""The stand-in check: roll pool + conditions - Threat dice, and one success passes."""

from fractions import Fraction

from engine.base._languages import own_words
from engine.base._own_names import ours_among
from engine.base.errors import Option, Question, RuleError
from engine.base.limits import DICE_PER_ROLL
from engine.base.model import Action, Ref
from engine.base.names import by_id
from engine.base.wording import Text, sentences, term
from engine.dice.rolling import D6, Purpose
from engine.riftwalker.actions import Attack, Check, TakeWalker
from engine.riftwalker.notation.bestiary import POOLS, Pool
from engine.riftwalker.party import READY_MADE
from engine.riftwalker.state import STAND_IN_SUCCESS, CheckRoll, Foe, RiftPlay, RiftTable, Walker

CHECKS = {
    "might": Purpose(key="Might check", words=Text("Might check")),
    "speed": Purpose(key="Speed check", words=Text("Speed check")),
    "mind": Purpose(key="Mind check", words=Text("Mind check")),
    "social": Purpose(key="Social check", words=Text("Social check")),
}

_WALKER = Text("Walker")
_DECLARED = r"(pass)(?:ed)?|(fail)(?:ed)?|(\d{1,2}) (?:success(?:es)?|hits?)"


def success_on(table: RiftTable) -> int:
    return table.settings.success or STAND_IN_SUCCESS


def dice_for(walker: Walker, pool: Pool, threat: int) -> int:
    """Return how many dice a check rolls: at least one, unless the pool itself is 0."""
    if not (dice := walker.pool(pool)):
        return 0
    for affliction in walker.afflictions:
        if affliction.condition.pool in (None, pool):
            dice += affliction.condition.modifier
    return max(1, min(dice - threat, DICE_PER_ROLL))


def chance_to_pass(table: RiftTable, walker: Walker, pool: Pool, threat: int) -> Fraction:
    if walker.afflictions and walker.sure_of(pool):
        return Fraction(1)
    return 1 - Fraction(success_on(table) - 1, 6) ** dice_for(walker, pool, threat)


def strongest_against(table: RiftTable, walker: Walker, pool: Pool, against: Foe | None) -> Foe | None:
    """Return the foe whose Threat counts. A check that would end a condition always counts its holder's."""
    holders = (by_id(each.foe, table.in_the_fight) for each in walker.afflictions if each.condition.until == pool)
    return max(filter(None, (against, *holders)), key=lambda foe: foe.threat, default=None)


def chance_of(table: RiftTable, action: Attack | Check) -> Fraction | None:
    """Return the chance of success, or None if anything that it rests on is hidden or not yet chosen."""
    if isinstance(action, Attack) and action.on_an_ally:
        action = action.but(foe=None)
    against = action.foe if isinstance(action, Attack) else action.against
    foe = by_id(against, table.foes) if isinstance(against, int) else None
    walker = by_id(action.walker, table.pieces) if isinstance(action.walker, int) else None
    if walker is None or action.pool is None or action.rolled or (against is not None and not foe):
        return None
    foe = strongest_against(table, walker, action.pool, foe) if isinstance(action, Check) else foe
    modifier = action.modifier if isinstance(action, Check) else 0
    against_it = resistance(foe, action.pool) - modifier
    return None if foe and foe.veiled else chance_to_pass(table, walker, action.pool, against_it)


def resistance(foe: Foe | None, pool: Pool) -> int:
    """Return the dice that a check against a foe loses: its Threat, less what its conditions give back."""
    return foe.threat - foe.opening(pool) if foe else 0


def roll_check(
    play: RiftPlay, walker: Walker, pool: Pool, threat: int | None, *, counting: bool = False, modifier: int = 0
) -> CheckRoll:
    """Roll a check. `threat` is None with no foe involved. `counting` is for attacks, where each success matters."""
    if (promise := walker.sure_of(pool) if walker.afflictions else None) is None:
        return _roll(play, walker, pool, threat, counting, modifier)
    play.update(walker, afflictions=tuple(each for each in walker.afflictions if each is not promise))
    is_rolled = walker.pool(pool) and (counting or play.dice.remaining)
    roll = _roll(play, walker, pool, threat, counting, modifier) if is_rolled else CheckRoll(pool=pool, successes=0)
    return roll if roll.successes else CheckRoll(pool=pool, successes=1, power=promise.condition.name)


def _roll(play: RiftPlay, walker: Walker, pool: Pool, threat: int | None, counting: bool, modifier: int) -> CheckRoll:
    count = dice_for(walker, pool, (threat or 0) - modifier)
    purpose = CHECKS[pool]
    secret = threat is not None and play.table.hides
    if count and play.dice.waiting and secret and play.table.is_blind:
        raise _ask_for_faces(play.action, walker, purpose.words, dice_for(walker, pool, -modifier))
    if count and play.dice.waiting:
        tells_count = not secret or (counting and play.table.is_gm(play.actor.user))
        raise _ask_result(play.action, walker, purpose.words, count if tells_count else None, counting)
    # A refusal at the true count would tell the player the foe's Threat, so dice past it are ignored in silence.
    most = dice_for(walker, pool, -modifier) if secret else count
    if declared := play.dice.declared(_DECLARED, purpose.words, secret=secret and counting):
        successes = int(declared[3] or bool(declared[1]))
        if successes and not count:
            raise RuleError(
                Text("The {pool} of {walker} is 0, so the check fails.", pool=term(pool.title()), walker=walker.name)
            )
        if successes > most:
            raise RuleError(
                Text.plural(
                    "{walker} rolls at most {count} die, too few for {successes}.",
                    "{walker} rolls at most {count} dice, too few for {successes}.",
                    count=most,
                    walker=walker.name,
                    successes=_successes(successes),
                )
            )
        return CheckRoll(pool=pool, successes=min(successes, count), entered=True)
    thrown = min(play.dice.remaining, most) if secret and count and play.dice.entered else count
    # An open check must not come upon the undone dice of a secret one, or the player could count them.
    owner = f"{walker.name}/secret" if secret else walker.name
    faces = play.dice.numbers(D6, thrown, purpose, by=owner, secret=threat is not None)[:count]
    lowest = success_on(play.table)
    successes = len([face for face in faces if face >= lowest])
    return CheckRoll(pool=pool, faces=faces, successes=successes, entered=play.dice.entered and bool(faces))


def may_run(play: RiftPlay, walker: Walker) -> bool:
    return play.owns(walker) or play.table.is_run_by(play.actor)


def require_own(play: RiftPlay, walker: Walker) -> Walker:
    if not may_run(play, walker):
        raise RuleError(
            Text(
                "Only {player} or the GM can act for {walker}.",
                player=play.table.player(walker.owner).name,
                walker=walker.name,
            )
        )
    return walker


def own_walker(play: RiftPlay, ref: Ref | None, action: Action, field: str = "walker") -> Walker:
    """Return the named Walker, or the actor's only one."""
    table = play.table
    if ref is not None:
        walkers = [require_own(play, play.find(ref, table.pieces, _WALKER))]
    else:
        walkers = [each for each in table.pieces if play.owns(each)]
        walkers = [each for each in walkers if not each.away] or walkers
        walkers = walkers or [each for each in table.pieces if may_run(play, each)]
    if not walkers:
        ready_made = [
            Option(Text("Play the {walker}", walker=own_words(name, play.language)), TakeWalker(name=name))
            for name in READY_MADE
            if not ours_among(name, table.pieces)
        ]
        raise RuleError(
            Text("You have no Walker here. Add one: /roster add text:Priest: might 6, speed 5, mind 8, social 7"),
            ready_made,
        )
    if len(walkers) > 1:
        raise Question(
            Text("Which Walker?"), [Option(table.label(each), action.but(**{field: each.id})) for each in walkers]
        )
    play.pin(**{field: walkers[0].id})
    return walkers[0]


def ask_pool(prompt: str, walker: Walker, action: Action) -> Question:
    options = [
        Option(
            Text("{pool} {size}", pool=term(pool.title()), size=walker.pool(pool)),
            action.but(walker=walker.id, pool=pool),
        )
        for pool in POOLS
    ]
    return Question(prompt, options)


def _ask_for_faces(action: Action, walker: Walker, purpose: str, count: int) -> Question:
    """Ask for every face, since with no GM nobody can say how many dice count."""
    prompt = Text.plural(
        "{walker} rolls {count} die for the {check}. Type what it shows.",
        "{walker} rolls {count} dice for the {check}. Type them from left to right, and I count "
        "as many as Threat allows.",
        count=count,
        walker=walker.name,
        check=purpose,
    )
    ways = [Option(Text("Type the roll…"), action, typed="rolled"), Option(Text("Bot rolls"), action.but(entry="bot"))]
    return Question(prompt, ways)


def _ask_result(action: Action, walker: Walker, purpose: str, count: int | None, counting: bool) -> Question:
    results = {"pass": Text("Pass"), "fail": Text("Fail")}
    if counting:
        results = {f"{n} successes": _successes(n) for n in range(min(count or 8, 8) + 1)}  # not a message
    options = [Option(label, action.but(rolled=rolled)) for rolled, label in results.items()]
    options += [
        Option(Text("Type the roll…"), action, typed="rolled"),
        Option(Text("Bot rolls"), action.but(entry="bot")),
    ]
    if count:
        rolls = Text.plural(
            "{walker} rolls {count} die for the {check}.",
            "{walker} rolls {count} dice for the {check}.",
            count=count,
            walker=walker.name,
            check=purpose,
        )
    else:
        rolls = Text("{walker} rolls as many dice as the GM says for the {check}.", walker=walker.name, check=purpose)
    return Question(sentences(rolls, Text("How did it go?")), options)


def _successes(count: int) -> Text:
    return Text.plural("{count} success", "{count} successes", count=count)
