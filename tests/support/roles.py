"""Every command, and every button that destroys or decides something, against every role.

At each table Gwen sat first, and in Rift Walker is the GM. Pat sat next, Lee played and left, and Newt has just taken a
free seat. Sam is a stranger and Max a manager, and neither has played. A seat is still free.
"""

import functools
import inspect
import shlex

from discord import AppCommandOptionType

from cogs.all import all_cogs
from engine.core.actions import Join, Leave, NewTable, Set
from engine.riftwalker.actions import AddFoes
from engine.rosters.reader import read_roster

ROLES = {"S": "Sam", "N": "Newt", "P": "Pat", "L": "Lee", "G": "Gwen", "M": "Max"}
ANYONE, SEATED, GM = "SNPLGM", "NPGM", "GM"
HAG = "Hag|E 9 W 9|1-6 Claws: check speed; damage 1"
SCOUTS = {
    "rivenstone": "Scout: legend, ingenuity 1",
    "fantos": "Scout: harvest 2, war 3",
    "riven": "Scout: mettle 3+",
    "riftwalker": "Scout: might 6, speed 5, mind 8, social 7",
}
HIDDEN, A_MOVE = "Gwen table set setting=foe-stats value=hidden", "Gwen foe turn move=5 targets=Scout"
A_MAP = "Gwen map new"
A_POWER, A_TABLE = "Pat power define text='Bolt: damage endurance'", "Pat random define text='Weather | rain | sun'"
A_HARVEST, A_ROSTER = "Pat harvest with=Scout", "{} roster save name=Mine player=Pat"
A_SEAT, ASKING = "Gwen table seat member=Sam", ["Gwen table set setting=undo value=ask", A_HARVEST, "Pat undo"]
A_GUESTS_GAME = ["Pat table new game=riven", "Pat table join name=Gus", "Pat turn", "Pat table end winner=Pat"]
# Pat and Gwen are in it.
A_LEAGUE = ["Max league start name=Cup game=rivenstone", "Pat league join", "Gwen league join"]
A_GAME = [*A_LEAGUE, "Pat table new game=rivenstone", "Gwen turn", "Pat table end winner=Pat"]
A_RESULT = [*A_LEAGUE, "Max league result winner=Pat loser=Gwen"]

# The game, the steps before it, the command with any taps after it, and the roles that are not refused.
# With no command, the first tap is on the channel's newest card that has that button.
TABLE = [
    # First, since it goes through every table at which its user has played.
    ("fantos", [], "forget-me > Delete", ANYONE),
    ("fantos", [], "table new game=riven", SEATED),
    ("fantos", ["Pat table end"], "table new game=riven", ANYONE),
    ("fantos", ["Pat table end"], "table show > 'Play again'", SEATED),
    ("fantos", ["Pat table end"], "table rematch", SEATED),
    ("fantos", ["Pat table end"], "table end winner=Pat", SEATED),
    ("fantos", [], "table record", ANYONE),
    ("fantos", [], "table list", ANYONE),
    ("fantos", [], "table catch-up", "NPG"),
    ("fantos", ["Pat table set setting=pace value=post"], "table nudge", "NPM"),
    ("fantos", [], "counter name=VP target=Pat", ANYONE),
    ("riven", ["Pat roster add text='Imp: mettle 4+, enemy'"], "enemy", ANYONE),
    ("riftwalker", ["Gwen table end"], "table rematch", GM),
    ("riftwalker", [], "foe morale foe=Elder", GM),
    ("riftwalker", [], "foe retreat", GM),
    ("riftwalker", [], "map new", GM),
    ("riftwalker", [A_MAP], "map show", ANYONE),
    ("riftwalker", [A_MAP], "map clear", GM),
    ("riftwalker", [A_MAP], "map mark name=Lever square=A4", GM),
    ("riftwalker", [A_MAP], "move who=Scout to=C4", "PGM"),
    ("riftwalker", [A_MAP], "move who=Elder to=C4", GM),
    ("riftwalker", ["Gwen foe retreat"], "foe fight-on", GM),
    ("riftwalker", ["Gwen foe add name=Cultist", "Gwen clock name=Dawn rounds=1 then=win"], "foe forecast", GM),
    ("riftwalker", ["Gwen adjust stat=mind target=Scout to=1"], "rest", GM),
    ("riftwalker", [], "foe make difficulty=easy", GM),
    ("riftwalker", [], "party save name=Ours", GM),
    ("riftwalker", ["Gwen party save name=Gwens"], "party load name=Gwens", "G"),
    ("riftwalker", [], "party list", ANYONE),
    ("riftwalker", ["Gwen party save name=Gwens"], "party delete name=Gwens", "G"),
    ("riftwalker", [], "counter name=Oaths target=Scout", "PGM"),
    ("fantos", ["Newt table new game=riven", "Newt table join name=Gus"], "table new game=fantos", SEATED),
    ("fantos", ["Newt table new game=riven", "Newt table join name=Gus"], "undo", SEATED),
    ("fantos", [], "table join", "SLM"),
    ("fantos", [], "table leave", "NPG"),
    ("fantos", [], "table leave name=Gwen", "GM"),
    ("fantos", [], "table leave name=Pat", "PGM"),
    ("fantos", [], "table leave name=Newt", SEATED),
    ("fantos", ["Pat table join name=Gus"], "table leave name=Gus", "PGM"),
    ("fantos", ["Gwen table leave name=Pat", "Gwen table join name=Gus"], "undo", SEATED),
    ("fantos", [], "table set setting=dice value=real", ANYONE),
    ("fantos", [], "table defaults", "M"),
    ("fantos", [], "table show", ANYONE),
    ("fantos", [], "table log", ANYONE),
    ("fantos", [], "table luck", ANYONE),
    ("fantos", [], "table export", ANYONE),
    ("fantos", [], "table import file=save", SEATED),
    ("fantos", [], "table end", SEATED),
    ("fantos", [], "table show > More > 'End the game'", SEATED),
    ("fantos", [], "table forget", "NPLGM"),
    ("fantos", [], "table forget > 'Delete it all'", "M"),
    ("fantos", [], "table forget > 'Ask them'", "NPLG"),
    ("fantos", [], "roster add text='Cook: war 1'", ANYONE),
    ("fantos", [], "roster remove name=Scout", ANYONE),
    ("fantos", [], "roster save name=Mine player=Pat", ANYONE),
    ("fantos", [A_ROSTER], "roster load name=Mine", ANYONE),
    ("fantos", [], "roster list", ANYONE),
    ("fantos", ["Pat roster save name=Pats"], "roster delete name=Pats", "P"),
    ("fantos", [], "reservoir", ANYONE),
    ("fantos", [], "adjust stat=shards target=Pat to=9", SEATED),
    ("fantos", [], "turn", ANYONE),
    ("fantos", [], "round", ANYONE),
    ("fantos", [A_HARVEST], "undo", SEATED),
    ("fantos", [A_HARVEST], "table show > Undo", SEATED),
    ("fantos", [A_HARVEST, "Pat undo"], "redo", SEATED),
    ("fantos", [], "roll dice=d6", ANYONE),
    ("fantos", [], "odds dice=d6", ANYONE),
    ("fantos", [], "help topic=privacy", ANYONE),
    ("fantos", [], "harvest with=Scout", ANYONE),
    ("fantos", [], "war with=Scout", ANYONE),
    ("fantos", ["Pat war with=Scout"], "defend", ANYONE),
    ("fantos", [], "tribute with=Scout", ANYONE),
    ("fantos", [A_HARVEST], "laborer", ANYONE),
    ("fantos", [A_HARVEST], "cancel", ANYONE),
    ("fantos", [], "hire harvest=1 war=1 cost=0", ANYONE),
    ("fantos", [], "zodraz", ANYONE),
    ("rivenstone", [], "erupt deposit=A", ANYONE),
    ("rivenstone", ["Pat adjust stat=shards to=1"], "consume ability=Burst model=Scout", ANYONE),
    ("rivenstone", ["Pat harvest with=Scout mine=true rolled=focus"], "burn", ANYONE),
    ("riven", [], "activate dice=1 model=Scout", ANYONE),
    ("riven", [], "test model=Scout attribute=wit", ANYONE),
    ("riven", ["Pat activate dice=1 model=Scout rolled=6"], "spend", ANYONE),
    ("riven", [], "oracle", ANYONE),
    ("riftwalker", [], "table new game=riven", GM),
    ("riftwalker", [], "table import file=save", GM),
    ("riftwalker", [], "table end", GM),
    ("riftwalker", [], "table forget > 'Delete it all'", "M"),
    ("riftwalker", [], "table leave name=Newt", "NGM"),
    ("riftwalker", ["Gwen gm player=Newt"], "table leave name=Gwen", "NGM"),
    ("riftwalker", [], "table set setting=dice value=real", GM),
    ("riftwalker", [HIDDEN], "table export", GM),
    ("riftwalker", [HIDDEN], "foe show name='Elder Beast'", GM),
    ("riftwalker", [HIDDEN], "foe edit name='Elder Beast'", GM),
    ("riftwalker", [], "roster remove name=Scout", "PGM"),
    ("riftwalker", [], "adjust stat=will target=Elder to=1", GM),
    ("riftwalker", [], "round", GM),
    ("riftwalker", [A_MOVE], "undo", GM),
    ("riftwalker", [], "foe add name=Cultist", GM),
    ("riftwalker", [], "foe turn", GM),
    ("riftwalker", [A_MOVE], "foe redirect targets=Scout", GM),
    ("riftwalker", [A_MOVE], "foe roll-rest", GM),
    ("riftwalker", [], "foe damage foe=Elder stat=will amount=1", GM),
    ("riftwalker", [], "foe negate foe=Elder", GM),
    ("riftwalker", [], "foe flee foe=Elder", GM),
    ("riftwalker", [], "foe remove foe=Elder", GM),
    ("riftwalker", [], "foe clear", GM),
    ("riftwalker", ["Gwen foe flee foe=Elder"], "table show > 'Start the next fight'", GM),
    ("riftwalker", [], "foe encounter name=ritual", GM),
    ("riftwalker", [], "foe save name=Lair", GM),
    ("riftwalker", [], f"foe define text='{HAG}'", ANYONE),
    ("riftwalker", [], "foe list", ANYONE),
    ("riftwalker", [f"Pat foe define text='{HAG.replace('Hag', 'Imp')}'"], "foe delete name=Imp", "P"),
    ("riftwalker", [], "check walker=Scout pool=mind", "PGM"),
    ("riftwalker", [], "attack foe=Elder pool=mind walker=Scout", "PGM"),
    ("riftwalker", [A_MOVE, "Pat check rolled=fail"], "free", "PGM"),
    ("riftwalker", ["Pat adjust stat=mind to=1"], "heal walker=Scout amount=1", "PGM"),
    ("riftwalker", [], "condition target=Scout name=Dazed", "PGM"),
    ("riftwalker", [], "clock name=Flood", GM),
    ("riftwalker", [], "gm player=Pat", GM),
    ("riftwalker", [], "power define text='Bolt: damage endurance' walker=Scout", "PGM"),
    ("riftwalker", [A_POWER], "power use name=Bolt walker=Scout targets=Elder", "PGM"),
    ("riftwalker", [A_POWER], "power remove name=Bolt walker=Scout", "PGM"),
    ("riven", [], "mission", ANYONE),
    ("fantos", [], "note text=Dawn", ANYONE),
    ("fantos", [], "random define text='Omen | a crow | a bell'", ANYONE),
    ("fantos", [], "random list", ANYONE),
    ("fantos", [A_TABLE], "random roll name=Weather", "P"),
    ("fantos", [A_TABLE], "random show name=Weather", "P"),
    ("fantos", [A_TABLE], "random delete name=Weather", "P"),
    ("fantos", [], "table seat member=Zed", SEATED),
    ("fantos", [], "table seat member=Lee", "LM"),
    ("fantos", [], "table show > More > 'Seat a member'", SEATED),
    ("fantos", [A_SEAT], "> 'Confirm my seat'", "S"),
    ("fantos", [A_SEAT, "Gwen turn", "Gwen table end winner=Gwen"], "> 'Confirm the result'", "S"),
    ("fantos", ["Max table leave name=Pat"], "undo", "M"),
    ("fantos", ["Max table leave name=Pat"], "table join", "SLM"),
    ("fantos", ["Max table leave name=Pat"], "table seat member=Pat", "M"),
    ("fantos", ASKING, "> 'Allow the undo'", "NGM"),
    ("fantos", ASKING, "> 'Say no'", SEATED),
    ("fantos", A_GUESTS_GAME, "table record player=Gus > Claim > 'Ask the host'", "SNLGM"),
    ("fantos", [*A_GUESTS_GAME, "Lee table record player=Gus > Claim > Ask"], "> Agree", "P"),
    ("fantos", [*A_GUESTS_GAME, "Lee table record player=Gus > Claim > Ask"], "> 'Say no'", "PL"),
]
# What only a server has.
ON_A_SERVER = [
    ("fantos", [], "table list > table", "M"),
    ("fantos", [], "table record > 'See the leagues' > 'Start a league'", "M"),
    ("fantos", [], "league start name=Cup game=riven", "M"),
    ("fantos", A_LEAGUE, "league join", "SNLM"),
    ("fantos", A_LEAGUE, "league standings", ANYONE),
    ("fantos", A_LEAGUE, "league result winner=Pat loser=Gwen", "M"),
    ("fantos", A_LEAGUE, "league end", "M"),
    ("fantos", A_LEAGUE, "league standings > 'Join the league'", "SNLM"),
    ("fantos", A_LEAGUE, "league standings > Pat > 'Leave the league'", "P"),
    ("fantos", A_LEAGUE, "league standings > Pat > 'Take them out'", "M"),
    ("fantos", A_LEAGUE, "league standings > Organise > 'End the league'", "M"),
    ("fantos", [*A_LEAGUE, "Max league end"], "> Organise > Reopen", "M"),
    ("fantos", A_LEAGUE, "league standings > Organise > Delete > 'Delete the league'", "M"),
    ("fantos", A_LEAGUE, "league standings > Pat > Enter > Gwen > 'Call it a draw'", "M"),
    ("fantos", A_RESULT, "league standings > 'Get the spreadsheet'", ANYONE),
    ("fantos", A_RESULT, "> 'Correct or void' > 'Record a win for Gwen'", "M"),
    ("fantos", A_RESULT, "> 'Correct or void' > Void", "M"),
    ("fantos", A_GAME, "> 'Confirm the result'", "GM"),
    ("fantos", A_GAME, "> Dispute", "G"),
    ("fantos", A_GAME, "league standings > 'Confirm a result' > 'Confirm the result'", "GM"),
    ("fantos", [*A_GAME[:-1], "Pat adjust stat=shards target=Gwen to=9"], "> 'Allow it'", "GM"),
]


def in_a_group_dm(expected):
    """There is no manager there, so Max is one more stranger, unless the row is about Sam in person."""
    return expected.removesuffix("M") + ("M" if "S" in expected and expected != "S" else "")


@functools.cache
def seating(game):
    """Return who does what to set a table up."""
    steps = [("Gwen", NewTable(game=game))]
    if game in ("rivenstone", "riven"):
        steps.append(("Gwen", Set(setting="seats", value="6")))
    steps.append(("Pat", read_roster(SCOUTS[game], game)))
    if game == "riftwalker":
        steps.append(("Gwen", AddFoes(name="Elder")))
    return (*steps, ("Lee", Join()), ("Lee", Leave()), ("Newt", Join()))


def read_command(text):
    """Return a command's name and its options."""
    words = shlex.split(text)
    name = " ".join(word for word in words if "=" not in word)
    return name, dict(word.split("=", 1) for word in words if "=" in word)


async def as_actions(steps, line):
    """Return a row's steps, each with its user, and its action. None means that the row needs Discord."""
    try:
        before = [(who, await _action_of(text)) for who, text in (step.split(" ", 1) for step in steps)]
        return before, await _action_of(line)
    except _NeedsDiscord:
        return None


class _NeedsDiscord(Exception):
    pass


class _NoInteraction:
    """A command that builds its action without looking at this cannot treat one role unlike another."""

    def __getattr__(self, name):
        raise _NeedsDiscord


@functools.cache
def _commands():
    return {command.qualified_name: command for cog in all_cogs() for command in cog.walk_app_commands()}


async def _action_of(text):
    if ">" in text:
        raise _NeedsDiscord
    name, options = read_command(text)
    command = _commands()[name]
    build = inspect.unwrap(command.callback)
    if build is command.callback or command.checks:
        raise _NeedsDiscord
    readers = {AppCommandOptionType.integer: int, AppCommandOptionType.boolean: "true".__eq__}
    parameters = {each.display_name: each for each in command.parameters}
    arguments = {
        parameters[option].name: readers.get(parameters[option].type, str)(value) for option, value in options.items()
    }
    return await build(command.binding, _NoInteraction(), **arguments)
