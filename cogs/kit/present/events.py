"""Events in words."""

import itertools
from collections.abc import Sequence

from cogs.kit.present.blocks import Aside, Block, Caution, Detail, Result, Status, as_block
from cogs.kit.present.markdown import Markdown, bold, dotted, message_of, names
from cogs.kit.present.marks import lasting
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.tools import tell_of_a_tool
from data.log.entry import Entry
from engine.base.model import Event
from engine.base.text import listed
from engine.base.wording import Series, Text, term
from engine.core import events as common
from engine.core.settings import _value_in_words
from engine.registry import GAMES

_ASIDES = (common.Started, common.Joined, common.Remark, common.TurnPassed, common.NamedAnew, common.StepReplaced)


def tell(event: Event) -> list[Block]:
    if event.package:
        return list(map(as_block, presenter_for(event.package).tell(event)))
    if (
        blocks := _of_the_game(event)
        or _of_the_players(event)
        or _of_a_change(event)
        or _of_a_step(event)
        or tell_of_a_tool(event)
    ):
        return blocks
    raise TypeError(f"{event.kind} has no words")


def by_importance(events: Sequence[Event]) -> list[Event]:
    """Put the event that names the action first, and leave out an adjustment that the game tells in its own words."""
    if restated := {event.restates for event in events if event.restates}:
        events = [each for each in events if not (isinstance(each, common.Adjusted) and each.stat in restated)]

    def is_aside(event: Event) -> bool:
        return isinstance(event, presenter_for(event.package).asides if event.package else _ASIDES)

    # A manager who only sets a match up may stand up to make room.
    main: Event | None = next((event for event in events if isinstance(event, common.MemberSeated)), None)
    main = main or next((event for event in events if not is_aside(event)), None)
    main = main or next((event for event in events if isinstance(event, common.TurnPassed)), None)
    return [main, *(event for event in events if event is not main)] if main else list(events)


def headline(entry: Entry) -> str:
    """Tell a step in one line."""
    what = tell(by_importance(entry.events)[0])[0].text if entry.events else Text("a damaged step")
    if entry.step == "undo":
        return Markdown("Undo: {what}", what=what)
    return Markdown("Redo: {what}", what=what) if entry.step == "redo" else Markdown("{what}", what=what)


def _of_the_game(event: Event) -> list[Block]:
    match event:
        case common.Started():
            emoji = presenter_for(event.game).emoji
            game = GAMES[event.game].title
            if event.continues:
                return [Aside(Text("The campaign goes on, in the same journal."))]
            if GAMES[event.game].is_named_by_players:
                # The card's last line has the name.
                start = (
                    Text("{emoji} A rematch", emoji=emoji) if event.rematch else Text("{emoji} A new game", emoji=emoji)
                )
            elif event.rematch:
                start = Text("{emoji} A rematch of {game}", emoji=emoji, game=game)
            else:
                start = Text("{emoji} A new game of {game}", emoji=emoji, game=game)
            return [Result(start), *_replacing(event.replaced)]
        case common.Imported() if GAMES[event.game].is_named_by_players:
            return [Result(Text("📂 A saved game continues")), *_replacing(event.replaced)]
        case common.Imported():
            start = Text("📂 A saved game of {game} continues", game=GAMES[event.game].title)
            return [Result(start), *_replacing(event.replaced)]
        case common.TurnPassed():
            return [Result(Markdown("➡️ The turn passes to **{player}**", player=event.to))]
        case common.RoundStarted():
            return [Result(Text("🔔 Round {round} begins", round=event.number))]
        case common.Ended():
            decided = [_result(event.winner)] if event.winner or event.drawn else []
            return [Result(Text("🏁 The game is over")), *decided]
        case common.Decided():
            return [_result(event.winner)]
    return []


def _of_the_players(event: Event) -> list[Block]:
    match event:
        case common.Joined(returned=True):
            return [Result(Markdown("**{player}** is back", player=event.player))]
        case common.Joined(guest=True):
            hint = Aside(Markdown("If they are on Discord, `/table seat` makes the result their own."))
            return [Result(Markdown("**{player}** takes a seat as a guest", player=event.player)), hint]
        case common.Joined():
            return [Result(Markdown("**{player}** takes a seat", player=event.player))]
        case common.MemberSeated(returned=True):
            return [Result(Markdown("**{player}** is seated again", player=event.player))]
        case common.MemberSeated():
            if event.guest:
                seated = Markdown(
                    "🪑 **{player}** has the seat that was {guest}'s", player=event.player, guest=event.guest
                )
            else:
                seated = Markdown("🪑 **{player}** is given a seat", player=event.player)
            return [Result(seated), Caution(Text("They go on record only once they play or confirm."), small=True)]
        case common.SeatConfirmed():
            return [Result(Markdown("**{player}** confirms their seat", player=event.player))]
        case common.Left(removed=True):
            removed = Markdown("**{player}** is removed from this game", player=event.player)
            return [Result(removed), Caution(Text("Only a manager can seat them again, with /table seat."), small=True)]
        case common.Left():
            left = Markdown("**{player}** leaves the table", player=event.player)
            return [Result(left), Aside(Text("What they had is kept in case they join again."))]
        case common.PiecesAdded(names=(name,)):
            added = Markdown("**{player}** adds **{piece}**", player=event.player, piece=name)
            return [Result(added), *(Result(profile) for each in event.as_read if (profile := _profile(each)))]
        case common.PiecesAdded():
            added = Markdown.plural(
                "**{player}** adds {count} piece",
                "**{player}** adds {count} pieces",
                count=len(event.names),
                player=event.player,
            )
            return [Result(added), *(_as_read(event.as_read) or [Detail(names(event.names))])]
        case common.PieceRemoved():
            return [Result(Markdown("**{player}** loses **{piece}**", player=event.player, piece=event.name))]
        case common.NamedAnew():
            question = Markdown(
                "🆕 **{name}** is new to this table. Did you mean {others}?",
                name=event.name,
                others=listed(map(bold, event.labels), "or"),
            )
            return [Caution(question)]
    return []


def _as_read(lines: Sequence[common.Copies]) -> list[Block]:
    """List the pieces with their sides and stats. Neighbours that are alike share a line."""
    blocks: list[Block] = []
    for profile, alike in itertools.groupby(lines, key=_profile):
        blocks.append(Status(dotted(listed(map(_copies, alike)), profile)))
    return blocks


def _copies(copies: common.Copies) -> Text:
    first, *others = copies.names
    if not others:
        return bold(first)
    return Markdown("**{first}–{last}**", first=first, last=others[-1].rpartition(" ")[2])


def _profile(copies: common.Copies) -> Text:
    stats = (Text("{stat} {value}", stat=term(stat.replace("-", " ")), value=value) for stat, value in copies.stats)
    return Series(", ", [*map(term, copies.words), *stats])


def _of_a_change(event: Event) -> list[Block]:
    match event:
        case common.SettingChanged():
            blocks: list[Block] = [
                Result(Text("⚙️ Setting changed: {setting}", setting=event.setting)),
                Result(Markdown("Now **{value}**", value=_value_in_words(event.setting, event.value))),
            ]
            if event.this_game_only:
                blocks.append(
                    Caution(Text("That corrects this game. The next one starts as this one did."), small=True)
                )
            return blocks
        case common.CounterSet():
            return [Result(_counter_set(event))]
        case common.ConditionSet(cleared=True):
            return [Result(Markdown("🏷️ **{holder}** is rid of **{name}**", holder=event.holder, name=event.name))]
        case common.ConditionSet():
            return [Result(_condition_set(event))]
        case common.Adjusted():
            return [Result(_adjusted(event))]
    return []


def _of_a_step(event: Event) -> list[Block]:
    match event:
        case common.Remark():
            return [Caution(message_of(event.text), small=True)]
        case common.StepReplaced():
            replaced = Text("This takes the place of the step before, and of the new name that it made.")
            return [Caution(replaced, small=True)]
        case common.Allowed():
            return [Caution(Text("{player} asked for this, and it was allowed.", player=event.player), small=True)]
        case common.Rewound():
            rewound = Markdown("⚠️ That sets aside everything played since. Its players can bring it back with `/redo`.")
            return [Caution(rewound)]
        case common.StepsLost():
            lost = Text.plural(
                "⚠️ The step before it was damaged, so that is undone too.",
                "⚠️ The {count} steps before it were damaged, so they are undone too.",
                count=event.count,
            )
            return [Caution(lost)]
    return []


def _condition_set(event: common.ConditionSet) -> Text:
    condition = lasting(bold(event.name), event.rounds)
    if event.replaces:
        return Markdown(
            "🏷️ **{holder}** now has {condition}, in place of {old}",
            holder=event.holder,
            condition=condition,
            old=event.replaces,
        )
    return Markdown("🏷️ **{holder}** now has {condition}", holder=event.holder, condition=condition)


def _counter_set(event: common.CounterSet) -> Text:
    if event.after is None:
        return Markdown("🔢 **{holder}** no longer counts {name}", holder=event.holder, name=event.name)
    now = Markdown("🔢 **{holder}**: {name} **{value}**", holder=event.holder, name=event.name, value=event.after)
    return Markdown("{now} ({change:+})", now=now, change=event.after - event.before) if event.before else now


def _adjusted(event: common.Adjusted) -> Text:
    name = event.name or Text("Table")
    if event.owner:
        name = Text("{name} ({owner})", name=name, owner=event.owner)
    stat = term(event.stat)
    if event.after is None:
        return Markdown("✏️ {name}: {stat} adjusted", name=name, stat=stat)
    if event.before is None:
        return Markdown("✏️ {name}: {stat} **{after}**", name=name, stat=stat, after=event.after)
    return Markdown(
        "✏️ {name}: {stat} {before} → **{after}**", name=name, stat=stat, before=event.before, after=event.after
    )


def _result(winner: str | None) -> Block:
    return Result(Markdown("🏆 Winner: **{winner}**", winner=winner) if winner else Text("🤝 It is a draw"))


def _replacing(game: str | None) -> list[Block]:
    if game is None:
        return []
    if GAMES[game].is_named_by_players:
        return [Caution(Text("It replaces the game that was here. Undo brings that back."), small=True)]
    return [Caution(Text("It replaces a game of {game}. Undo brings that back.", game=GAMES[game].title), small=True)]
