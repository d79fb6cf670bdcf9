"""/help: the next step for this channel, or a rule."""

import re
from collections.abc import Collection
from typing import NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.blocks import GAP, Aside, Block, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import Markdown, Verbatim, markdown_of
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Recap
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import show
from cogs.kit.runtime.options import PRIVATE, NameText, suggest
from cogs.kit.runtime.screens import Query
from cogs.kit.runtime.services import Services
from data.keeping.departures import KEPT_DAYS
from data.log.pruning import LOG_LENGTH, UNDO_DEPTH
from engine.base.errors import RuleError
from engine.base.limits import DICE_PER_ROLL, MOST_COUNTERS, NAME_LENGTH, PIECES_PER_PLAYER, STAT_MAX
from engine.base.names import fold, unknown
from engine.base.wording import Language, Text, say
from engine.core.actions import NewTable
from engine.core.settings import _value_in_words
from engine.core.table import AnyTable
from engine.registry import GAMES, games_among, title_at

_PRIVACY = Text("Privacy")
_REPORTS = Text("Report a problem")
_GENERAL = {
    Text("Undo"): Markdown(
        "`/undo` takes back the last step in public, up to {depth} deep, and `/redo` puts it back. "
        "Undone dice come up again, so undo is no re-roll. `/adjust` corrects any number. "
        "With `/table set setting:undo value:ask`, taking back a roll or another's step needs an opponent's tap.",
        depth=UNDO_DEPTH,
    ),
    Text("Seats"): Markdown(
        "Whoever acts takes a free seat. Seated players may act for each other; once the seats are full, others "
        "can only look. `/table seat` seats a member, for whom you can play on your phone, and `/table join name:` a "
        "guest with no account. You can free the seat of someone who joined after you, and they can `/undo` that. "
        "Manage Channels may do anything, and their removal holds until they seat that player again."
    ),
    Text("Leagues"): Markdown(
        "A manager starts a season with `/league start`, and players `/league join`. Each pair's first confirmed game, "
        "in any channel of the server, counts: the loser confirms it with a tap, or a manager does. "
        "`/league standings` has the table, and who has yet to play whom. "
        "A manager can enter or correct a result with `/league result`, and closes the season with `/league end`."
    ),
    Text("Real dice"): Markdown(
        "Give any roll as `rolled`, or use `/table set setting:dice value:real` and the buttons ask what "
        "came up. Entered dice are marked as entered. `/table luck` sets the bot's rolls against expectation."
    ),
    Text("Roll"): Markdown(
        "`/roll` needs no table and changes none. `/odds` gives the exact chances of the same dice, only to you.\n"
        "- `2d6+3`, `(d8+4)*2`, `d%`, `4dF`, `d66`\n"
        "- `4d6kh3` keeps the highest 3. Also `kl`, `dh` and `dl`\n"
        "- `d20+5 adv` or `dis`, and `2d20 take highest`\n"
        "- `3d6!` explodes, and `4d6r1` rolls each 1 again\n"
        "- `8d6>=5` counts successes, and `2d6+1>=8` compares the total\n"
        "- `6#4d6kh3` repeats, and words after the dice are a label\n"
        "- `shard` or `3 skill` are a game's own dice"
    ),
    Text("Log"): Markdown(
        "`/table log` shows you the last {steps:,} steps, newest first, with who took each and every die. "
        "A roll is marked if it was entered, used a stand-in, or is hidden. Undone steps stay in the log.",
        steps=LOG_LENGTH,
    ),
    Text("End"): Markdown(
        "`/table end` ends the game, with a `winner` or `draw`, and shows a summary. The board, the log and "
        "`/table export` still work, and `/undo` reopens it. **Play again** keeps the seats, settings and pieces. "
        "`/table record` has this server's results. To end only a turn or a round, use `/turn` or `/round`."
    ),
    Text("Counters and conditions"): Markdown(
        "A player or a piece holds up to {most} counters of your own, such as VP. "
        "No rule touches them. Start one under **More…** or with `/counter`. "
        "**More…** then raises and lowers it. "
        "`/condition` puts a condition on a piece, or clears it.",
        most=MOST_COUNTERS,
    ),
    Text("Random tables"): Markdown(
        "`/random define` saves tables of your own from Markdown, a list, a sheet, a Foundry VTT export or a Datasworn "
        "package, and `/random roll` rolls one.\n"
        "```\n"
        "Weather\n"
        "1-3 Drizzle\n"
        "4-5 Fog, and [[Omen]]\n"
        "6 {{2d6}} crows\n"
        "```"
    ),
    Text("Notes"): Markdown(
        "`/note` writes in the game's journal, which `/table export format:md` gives. With `heading` it starts a "
        "chapter, and with `target` it stays on that piece, as its gear or an injury."
    ),
    Text("Clocks and maps"): Markdown(
        "Any table can have them. `/clock` starts a countdown, which each new round ticks. `/map new` lays out a grid, "
        "and **Move on the map** moves a piece by taps."
    ),
    Text("Oracle"): Markdown(
        "`/oracle` answers yes or no. It is a stand-in, since RIVEN's own is unpublished. On a d6: 1–2 no, 3 no but, "
        "4 yes but, 5–6 yes. Likely keeps the higher of two dice, and unlikely the lower."
    ),
    Text("Playing by post"): Markdown(
        "With `/table set setting:pace value:post`, I mention whoever owes a move, once. "
        "**Nudge** does it again, once an hour. `/table catch-up` shows what you missed, and `/table list` your games."
    ),
    Text("Stand-ins"): Markdown(
        "Where a die's faces or a rule are unpublished, I use a stand-in and say so in small print. "
        "`/table set` enters your own, and a server's manager can make them the default with `/table defaults`."
    ),
    Text("Rosters"): Markdown(
        "Optional. `/roster add` takes lines from a form, text or a file, or a CSV with a `name` column and "
        "a column for each stat. `x3` makes copies. `/roster save` and `/roster load` carry them between channels."
    ),
    Text("Saves"): Markdown(
        "`/table export` gives a save, and `/table import` continues it in any channel or on another host. "
        "`format:csv` gives a sheet of every stat, and `format:md` a journal."
    ),
    Text("Hiding commands"): Markdown(
        "A server can hide the commands of games that it does not play. With Manage Server, on a computer, open "
        "**Server Settings**, **Integrations**, and this bot. Pick a command, and turn it off for everyone or for "
        "some channels. Administrators still see every command. Some, like `/harvest`, serve more than one game."
    ),
    _REPORTS: Markdown(
        "Say what you did, what you expected, and when. `/table export` gives a save that shows the game as it stands. "
        "A wrong number need not wait: `/undo` and `/adjust` correct it."
    ),
    _PRIVACY: Markdown(
        "I store each channel's game and its last {steps:,} steps, with the ids and display names of "
        "those who played or were seated, its results, the leagues that you join, your notes, "
        "and the rosters, foes, parties and tables that you save. "
        "I read no messages, and share nothing.\n"
        "- `/forget-me` deletes what is yours, and takes your name and id out of shared tables and leagues\n"
        "- `/table forget` deletes a channel's games, if all who played agree or a manager asks\n"
        "- A deleted channel's games go at once, and a server's {days} days after it removes me",
        steps=LOG_LENGTH,
        days=KEPT_DAYS,
    ),
    Text("Limits"): Text(
        "Names hold {characters} characters and stats stop at {stat:,}. A player has up to "
        "{pieces} pieces, a roll up to {dice} dice, and an upload 1 MiB.",
        characters=NAME_LENGTH,
        stat=STAT_MAX,
        pieces=PIECES_PER_PLAYER,
        dice=DICE_PER_ROLL,
    ),
}
_SETTINGS = "settings"


class Topic(NamedTuple):
    name: str
    text: str
    game: str | None = None

    @property
    def label(self) -> str:
        return Text("{topic} ({game})", topic=self.name, game=GAMES[self.game].title) if self.game else self.name


def _topics(game: str | None, offered: Collection[str]) -> list[Topic]:
    """Return every topic. The channel's game comes first, so that its rule wins a shared name."""
    keys = [key for key in GAMES if key == game or key in offered]
    rules = [Topic(name, text, key) for key in keys for name, text in presenter_for(key).topics.items()]
    general = [Topic(name, text) for name, text in _GENERAL.items()]
    return [*(each for each in rules if each.game == game), *general, *(each for each in rules if each.game != game)]


def _look_up(typed: str, game: str | None, topics: list[Topic], language: Language) -> Topic:
    """Find a topic. The channel's game explains a word that it uses, even if another has a topic of that name."""
    wanted = re.sub(r"^/?(?:table )?(?=.)", "", fold(typed))
    own = [each for each in topics if game and each.game == game]
    near = [each for each in topics if each.game in (game, None)]
    # Whole words, or “war” would be found in “warband”.
    word = re.compile(rf"\b{re.escape(wanted.removesuffix('s'))}s?\b", re.IGNORECASE)
    found = (
        [each for each in near if wanted == fold(each.name)]
        or [each for each in topics if wanted == fold(each.label)]
        or [each for each in near if wanted == fold(say(each.name, language))]
        or [each for each in near if word.search(each.name)]
        or [each for each in own if fold(each.name).startswith(wanted)]
        or [each for each in own if word.search(each.text)]
        or [each for each in topics if wanted == fold(each.name)]
        or [each for each in near if wanted in fold(each.name)]
        or [each for each in own if wanted in each.text.casefold()]
        or [each for each in topics if wanted in fold(each.label)]
        or [each for each in topics if wanted in each.text.casefold()]
    )
    if not found:
        raise RuleError(unknown(typed, topics, Text("help topic"), lambda topic: topic.label))
    return found[0]


def _welcome(offered: Collection[str]) -> Card:
    invitation = Text.plural(
        "I keep the table for this game. Start it below, or just play:",
        "I keep the table for these games. Start one below, or just play:",
        count=len(offered),
    )
    lines: list[Block] = [Title(Text("Shardkeeper")), Result(invitation)]
    for key, game in games_among(offered).items():
        presenter = presenter_for(key)
        command = presenter.first_command or f"/table new game:{key}"  # not a message
        start = Markdown(
            "{emoji} `{command}` starts **{game}**", emoji=presenter.emoji, command=command, game=game.label
        )
        lines.append(Result(start))
    lines.append(Result(Markdown("`/roll` and `/odds` need no table.")))
    return Card(lines, buttons=_ways_to_start(offered))


def _ways_to_start(offered: Collection[str]) -> list[Choice]:
    return [Choice(game.label, NewTable(game=key)) for key, game in games_among(offered).items()]


def _after_the_game(table: AnyTable, offered: Collection[str]) -> Card:
    title = Text("🏁 This channel's game of {game} has ended", game=title_at(table))
    ways = Markdown("`/table show` has the final board, and `/undo` reopens the game. Start another below.")
    return Card([Title(title), Result(ways)], presenter_for(table.game).colour, buttons=_ways_to_start(offered))


def _next_step(table: AnyTable, offered: Collection[str]) -> Card:
    presenter = presenter_for(table.game)
    title = Text("{emoji} This channel plays {game}", emoji=presenter.emoji, game=title_at(table))
    if table.game in offered:
        step = Markdown("**Next:** {step}", step=markdown_of(presenter.next_step(table)))
    else:
        step = Markdown(
            "This game is switched off on this bot, so its own commands are gone. Its buttons still work: "
            "tap Show the controls. `/table export` gives a save, and `/table new` starts another game."
        )
    buttons = [
        Choice(Text("Show the controls"), Recap(), "main"),
        Choice(Text("See the settings"), Help(topic=_SETTINGS)),
    ]
    stand_ins = [Aside(markdown_of(each)) for each in presenter.about_stand_ins(table)]
    return Card([Title(title), Result(step), *stand_ins], presenter.colour, buttons=buttons)


def _settings(table: AnyTable) -> Card:
    lines: list[Block] = [Title(Text("This table's settings"))]
    for setting in GAMES[table.game].settings:
        line = Markdown(
            "- {setting}: **{value}**. {about}.",
            setting=setting.name,
            value=_value_in_words(setting.name, setting.show(table.settings)),
            about=markdown_of(setting.about),
        )
        lines.append(Status(line))
    lines += [GAP, Result(Text("This game has ended.") if table.ended else Markdown("`/table set` changes one."))]
    return Card(lines)


def _link(address: str) -> Verbatim:
    return Verbatim(f"<{address}>")  # not a message


def _privacy_policy(services: Services) -> Text:
    if not services.privacy_url:
        return Text("For anything else about your data, ask whoever runs this bot.")
    return Markdown("Privacy policy: {link}", link=_link(services.privacy_url))


def _where_to_report(services: Services) -> Text:
    if not (address := services.report_to):
        return Text(
            "Tell whoever runs this bot. They have given me no address, so look in my profile, or ask whoever added me."
        )
    if "://" in address:
        return Markdown("Report a problem at {link}", link=_link(address))
    return Markdown("Report a problem to `{address}`", address=address)


def _contacts(services: Services) -> list[Block]:
    """Return the addresses that the host has given. Discord's terms ask that they are easy to find."""
    given = ((services.privacy_url, _privacy_policy), (services.report_to, _where_to_report))
    return [Aside(line(services)) for address, line in given if address]


class Help(Query):
    kind = "Help"

    topic: str | None = None

    async def draw(self, context: Context) -> Card:
        table = await context.table_if_any()
        game = table.game if table else None
        offered = context.services.offered
        if table and self.topic and fold(self.topic) in (_SETTINGS, "setting"):
            card = _settings(table)
        elif self.topic:
            topic = _look_up(self.topic, game, _topics(game, offered), context.language)
            card = Card([Title(topic.label), Result(markdown_of(topic.text))])
            if topic.name == _PRIVACY:
                card.lines.append(Result(_privacy_policy(context.services)))
            elif topic.name == _REPORTS:
                card.lines.insert(1, Result(_where_to_report(context.services)))
            game = topic.game or game
        elif table is None:
            card = _welcome(offered)
        elif table.ended:
            card = _after_the_game(table, offered)
        else:
            card = _next_step(table, offered)
        if not self.topic:
            card.lines += _contacts(context.services)
        menus = {game: Text("Look up a rule…"), None: Text("Look up how I work…")}
        for owner, title in menus.items():
            topics = [each for each in _topics(game, offered) if each.game == owner]
            card.groups.append(Group(title, [Choice(each.name, Help(topic=each.label)) for each in topics], wide=0))
        if game and GAMES[game].credit:
            card.small_print.append(Text("{game} is by {credit}", game=GAMES[game].title, credit=GAMES[game].credit))
        card.small_print.append(Text("Shardkeeper is unofficial"))
        return card


async def _topic_names(context: Context) -> list[str]:
    return [each.label for each in _topics(await context.game(), context.services.offered)]


class HelpCommand(commands.Cog):
    @app_commands.command(description="The next step for this channel, or a rule", extras=PRIVATE)
    @app_commands.describe(topic="A rule or a word to look up")
    @app_commands.autocomplete(topic=suggest(_topic_names))
    async def help(self, interaction: discord.Interaction, topic: NameText | None = None) -> None:
        await show(interaction, Help(topic=topic))
