"""For each game, the commands that bring it to where the player's first move is one tap away."""

from dataclasses import dataclass

from bot.preview.world import World
from bot.simulator import Member


@dataclass(frozen=True)
class Step:
    command: str
    options: dict[str, str | int]
    by_rival: bool = False


def _roster(*lines: str, by_rival: bool = False) -> Step:
    return Step("roster add", {"text": "; ".join(lines)}, by_rival)


OPENINGS: dict[str, tuple[Step, ...]] = {
    "rivenstone": (
        _roster("Shard Knight: champion, ingenuity 2, health 8, infuse 3", "Scout: follower, ingenuity 1, health 3"),
        _roster(
            "Weldmonger: veteran, ingenuity 2, health 6, infuse 2",
            "Digger: follower, ingenuity 1, health 1",
            by_rival=True,
        ),
        Step("adjust", {"stat": "shards", "to": 3}),
        Step("erupt", {"deposit": "A", "rolled": "short 2"}),
    ),
    # The player is the GM and has a Walker too, so that one seat shows both sides of a fight.
    "riftwalker": (
        Step("foe encounter", {"name": "ritual"}),
        _roster("Priest: might 6, speed 5, mind 8, social 7, armour 1, might damage 2"),
        _roster("Ranger: might 6, speed 8, mind 5, social 5, armour 1", by_rival=True),
        Step("foe turn", {"foe": "Cultist 1", "move": 1, "targets": "Priest", "rolled": "3"}),
    ),
    "fantos": (
        _roster("Bowman: harvest 2, war 3", "Reaper: harvest 3, war 1"),
        _roster("Pikeman: harvest 1, war 3", "Miller: harvest 3, war 2", by_rival=True),
    ),
    "riven": (_roster("Kara: mettle 3+, might 4, agility 2, wit 2, power 1", "Raider x3: mettle 4+, might 2, enemy"),),
}


async def open_game(world: World, game: str, player: Member) -> None:
    """Replace the channel's game. A game with no opening here starts empty."""
    new = Step("table new", {"game": game})
    if not await _play(world, new, player):
        # The game in the way is the rival's to end.
        await _play(world, Step("table end", {}, by_rival=True), player)
        if not await _play(world, new, player):
            return
    for step in OPENINGS.get(game, ()):
        if not await _play(world, step, player):
            return


async def _play(world: World, step: Step, player: Member) -> bool:
    """False if the bot answered with a refusal or a question, which are private."""
    member = world.rival_of(player) if step.by_rival else player
    result = await member.slash(world.channel, step.command, **step.options)
    return result.response is not None and not result.response.ephemeral
