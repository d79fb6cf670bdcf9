"""For each game, what to do and how it is won, and the steps that bring it to the player's first move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.preview.world import World
from bot.simulator import Member
from data.ledger import Request
from data.log.store import Place
from engine.base.model import Action, Actor
from engine.core.actions import Adjust, EndTurn, Join, NewTable, Set
from engine.core.tools import NewMap
from engine.registry import GAMES
from engine.riftwalker.actions import LoadEncounter, TakeWalker
from engine.rosters.reader import read_roster


@dataclass(frozen=True)
class Step:
    command: str
    options: dict[str, str | int]
    by_rival: bool = False
    # What the rival enters at a table with real dice, who would otherwise be asked in private.
    real_dice: str | None = None


@dataclass(frozen=True)
class _Lesson:
    """The player's and then the rival's set-up is played in silence. `OPENINGS` has what follows, with its cards."""

    briefing: str
    own: Sequence[Action]
    rivals: Sequence[Action] = ()


# An opening that is not a game's first.
MISSION = "mission"
_GAMES_OF = {MISSION: "riven"}

_LESSONS = {
    "rivenstone": _Lesson(
        "Two warbands fight over shards. The miniatures stay on your table, and I keep the numbers.\n"
        "1. Each turn ends with an **eruption**. Both players then **harvest** shards from it, at a risk. "
        "Burning a **vigor** can save a failed roll.\n"
        "2. **Consume** shards for extra attacks. Any past a model's **Threshold** in one turn hurt it.\n"
        "3. **Mark damage** when an attack hits. On a busy card it is under **More…**.\n\n"
        "**To win:** the makers have not published that. Here, play until two models of one side are destroyed, "
        "then find **End the game** in the menu under **More…**.",
        [
            read_roster(
                "Knight: champion, ingenuity 2, health 4, infuse 3\nScout: follower, ing 1, hp 1", "rivenstone"
            ),
            Adjust(stat="shards", by=3),
        ],
        [
            read_roster("Smith: veteran, ingenuity 2, health 3, infuse 2\nDigger: follower, ing 1, hp 1", "rivenstone"),
            # The rival ends a turn of their own, so that the first card is the player's turn.
            EndTurn(),
        ],
    ),
    "riftwalker": _Lesson(
        "Four Walkers break up a cult's ritual. You are the GM, so you can tap for everyone.\n"
        "1. **Attack** with a Walker, or use a **Power**. **Hindering** lowers a foe's Threat.\n"
        "2. **Run** the next foe, and its targets **defend**.\n"
        "3. The blue button is the usual next step, but it never uses a Power, and you need those to win.\n"
        "4. For a quicker game, tap **Let the bot be GM**, and it runs the foes.\n\n"
        "**To win:** bring each foe's Endurance or Will to 0, before every Walker is out. It takes about five rounds.",
        [LoadEncounter(), NewMap(text="ritual"), TakeWalker(name="Priest"), TakeWalker(name="Warrior")],
        [TakeWalker(name="Scoundrel"), TakeWalker(name="Mage")],
    ),
    "fantos": _Lesson(
        "Each player is a Citadel, and races for shards. The cards stay on your table, and I do the sums.\n"
        "1. Take one action a turn. **Harvest** gains shards. What **War** and **Tribute** gain is in your rulebook.\n"
        "2. A Legacy that you use is tasked, and cannot defend until your next turn.\n\n"
        "**To win:** hold the most shards after the last round, which starts when Zodraz is drawn. "
        "After three turns each, choose **More…** and **Draw Zodraz**.",
        [read_roster("Bowman: harvest 2, war 3\nReaper: harvest 3, war 1", "fantos")],
        [Join()],
    ),
    "riven": _Lesson(
        "Three heroes face a band of raiders, and you play both sides.\n"
        "1. **Activate** a model. More dice can give more actions, but too few successes lose the turn.\n"
        "2. Spend each action on a **test**.\n"
        "3. RIVEN's combat is not built in. Here, after a hit, you **wound** its target or put it **Down**.\n\n"
        "**To win:** put every model of the other side Down.",
        [read_roster("Warlord: mettle 3+, might 3, enemy\nRaider: mettle 4+, might 2, enemy", "riven")],
    ),
    MISSION: _Lesson(
        "Three heroes, and a place, a goal and enemies drawn from our tables. It is a game for one.\n"
        "1. **Activate** a hero, and spend each action on a **test**, on an enemy or for the goal.\n"
        "2. After a hit, **wound** its target or put it **Down**. I suggest what each enemy does.\n\n"
        "**To win:** meet the goal in time. Your heroes then go on to the next mission.",
        [],
    ),
    "plain": _Lesson(
        "A table for a game that I have no rules for. I keep its turns, counters, dice and results.\n"
        "1. **Roll dice**, and **set counters** on your pieces.\n"
        "2. Under **More…** are notes, random tables, clocks and a map.\n\n"
        "**To win:** that is up to your game. **End the game** under **More…**, and say who won.",
        [Set(setting="name", value="Dogfight"), read_roster("Red Baron: fuel 5, ammo 3", "plain")],
        [Join()],
    ),
}

_HEROES = (
    "Kara: mettle 3+, might 4, agility 2, wit 2, power 1; Finch: mettle 3+, might 2, agility 4, wit 2, power 1; "
    "Oren: mettle 3+, might 1, agility 2, wit 2, power 4"
)

OPENINGS: dict[str, tuple[Step, ...]] = {
    "rivenstone": (Step("erupt", {"deposit": "A"}, by_rival=True, real_dice="short 2"),),
    "riftwalker": (Step("turn", {}),),
    "fantos": (Step("roster add", {"text": "Pikeman: harvest 1, war 3; Miller: harvest 3, war 2"}, by_rival=True),),
    "riven": (Step("roster add", {"text": _HEROES}),),
    MISSION: (Step("mission", {}),),
    "plain": (Step("roster add", {"text": "Sopwith: fuel 6, ammo 2"}, by_rival=True),),
}


def titles() -> dict[str, str]:
    """Return what each opening is called, by its key."""
    return {key: game.label for key, game in GAMES.items()} | {MISSION: "A RIVEN mission"}


def briefing_of(game: str) -> str:
    return _LESSONS[game].briefing if game in _LESSONS else "It starts empty. `/help` gives the next step."


async def open_game(world: World, game: str, player: Member) -> None:
    """Replace the channel's game. A game with no opening here starts empty."""
    started = await player.slash(world.channel, "table new", game=_GAMES_OF.get(game, game))
    if started.response is None or started.response.ephemeral:
        # The game in the way is the rival's.
        await _in_silence(world, player, [NewTable(game=_GAMES_OF.get(game, game))])
    if (lesson := _LESSONS.get(game)) is None:
        return
    rival = world.rival_of(player)
    await _in_silence(world, player, lesson.own)
    await _in_silence(world, rival, lesson.rivals)
    table = (await world.simulator.bot.services.store.head(world.channel.id)).table
    for step in OPENINGS[game]:
        options: dict[str, Any] = step.options
        if step.real_dice and table and table.settings.dice == "real":
            options = options | {"rolled": step.real_dice}
        await (rival if step.by_rival else player).slash(world.channel, step.command, **options)


async def _in_silence(world: World, member: Member, actions: Sequence[Action]) -> None:
    simulator = world.simulator
    place = Place(world.channel.id, simulator.guild.id, None)
    for action in actions:
        actor = Actor(user=member.id, name=member.name, manager=isinstance(action, NewTable))
        await simulator.bot.services.ledger.perform(Request(place, simulator.env.backend.snowflake(), actor, action))
