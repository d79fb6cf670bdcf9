"""Every command, and every button that destroys something, against every role.

At each table Gwen sat first, and in Rift Walker is the GM. Pat sat next, Lee played and left, and Newt has just taken a
free seat. Sam is a stranger and Max a manager, and neither has played. A seat is still free.
"""

import shlex

import pytest

from tests.support.wire import MEMBER_PERMISSIONS, group_dm, snowflake

ROLES = {"S": "Sam", "N": "Newt", "P": "Pat", "L": "Lee", "G": "Gwen", "M": "Max"}
ANYONE, SEATED, GM = "SNPLGM", "NPGM", "GM"
MANAGE_CHANNELS = 1 << 4
HAG = "Hag|E 9 W 9|1-6 Claws: check speed; damage 1"
SET_UP = {
    "rivenstone": ["Gwen table set setting=seats value=6", "Pat roster add text='Scout: legend, ingenuity 1'"],
    "fantos": ["Pat roster add text='Scout: harvest 2, war 3'"],
    "riven": ["Gwen table set setting=seats value=6", "Pat roster add text='Scout: mettle 3+'"],
    "riftwalker": ["Pat roster add text='Scout: might 6, speed 5, mind 8, social 7'", "Gwen foe add name=Elder"],
}
HIDDEN, A_MOVE = "Gwen table set setting=foe-stats value=hidden", "Gwen foe turn move=5 targets=Scout"
A_MAP = "Gwen map new"
A_HARVEST, A_ROSTER = "Pat harvest with=Scout", "{} roster save name=Mine player=Pat"

# The game, the steps before it, the command with any taps after it, and the roles that are not refused.
TABLE = [
    ("fantos", [], "table new game=riven", SEATED),
    ("fantos", ["Pat table end"], "table new game=riven", ANYONE),
    ("fantos", ["Pat table end"], "table show > 'Play again'", SEATED),
    ("fantos", ["Pat table end"], "table rematch", SEATED),
    ("fantos", ["Pat table end"], "table end winner=Pat", SEATED),
    ("fantos", [], "table record", ANYONE),
    ("fantos", [], "table list", ANYONE),
    ("fantos", [], "table catch-up", "NPG"),
    ("fantos", ["Pat table set setting=pace value=post"], "table nudge", "NP"),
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
    ("fantos", [], "forget-me > Delete", ANYONE),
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
    ("riftwalker", ["Gwen foe flee foe=Elder"], "table show > 'Next fight'", GM),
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
]


class Channel:
    def __init__(self, discord, in_group_dm):
        self.discord, self.id = discord, snowflake()
        discord.overrides = group_dm(self.id) if in_group_dm else {}

    async def run(self, who, *words):
        options = dict(word.split("=", 1) for word in words if "=" in word)
        if "file" in options:
            options["file"] = ("save.json", await self.save())
        return await self.discord.slash(who, self.id, " ".join(word for word in words if "=" not in word), **options)

    async def save(self):
        self.discord.member("Auditor")["permissions"] = str(MEMBER_PERMISSIONS | MANAGE_CHANNELS)
        overrides, self.discord.overrides = self.discord.overrides, {}
        files = (await self.discord.slash("Auditor", self.id, "table export")).files
        self.discord.overrides = overrides
        return b"".join(files.values())

    async def is_allowed(self, who, line):
        """A button that this role is not offered counts as refused."""
        command, *labels = (shlex.split(part) for part in line.split(" > "))
        before, answer = await self.save(), await self.run(who, *command)
        for [label] in labels:
            if label not in str(answer.messages[-1].get("components")):
                return False
            answer = await self.discord.tap(who, answer, label)
        assert "⚠️ Something" not in answer.text
        if "⛔" in answer.text:
            assert (answer.private, await self.save()) == (True, before), (who, line)
        return "⛔" not in answer.text


@pytest.mark.parametrize("in_group_dm", [False, True], ids=["server", "group DM"])
async def test_who_may_do_what(launch, in_group_dm):
    discord = (await launch()).discord
    discord.member("Max")["permissions"] = str(MEMBER_PERMISSIONS | MANAGE_CHANNELS)
    wrong = []
    for game, steps, line, expected in TABLE:
        allowed = ""
        for role, who in ROLES.items():
            channel = Channel(discord, in_group_dm)
            seating = [
                f"Gwen table new game={game}",
                *SET_UP[game],
                "Lee table join",
                "Lee table leave",
                "Newt table join",
            ]
            for step in (*seating, *steps):
                assert "⛔" not in (await channel.run(*shlex.split(step.format(who)))).text, step
            allowed += role if await channel.is_allowed(who, line) else ""
        if in_group_dm:
            # There is no manager there, so Max is one more stranger.
            expected = expected.removesuffix("M") + ("M" if "S" in expected else "")
        if allowed != expected:
            wrong.append((game, steps, line, expected, allowed))
    assert wrong == []

    registered = {
        f"{each['name']} {part['name']}" if part else each["name"]
        for each in discord.commands
        for part in [option for option in each.get("options", []) if option["type"] == 1] or [None]
    }
    assert registered == {" ".join(w for w in shlex.split(row[2].split(" > ")[0]) if "=" not in w) for row in TABLE}
