"""Seeded random games, played on the engine by choosing among whatever the cards offer."""

from cogs.kit.present.cards import Multi
from cogs.kit.present.compose import action_card, refusal_card
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import More
from data.entry import Entry, Snapshot
from engine.base.errors import RuleError
from engine.base.model import Action
from engine.core.actions import Adjust, End, Leave, NewTable, RemovePiece, Set
from engine.registry import GAMES
from engine.riftwalker.actions import LoadEncounter
from engine.shared.stats import sheet
from tests.support.sitting import Sitting, actor

ROSTERS = {
    "rivenstone": "{0}: champion, ingenuity 2, health 6, infuse 2; {1} x2: follower, ingenuity 1, health 1",
    "riftwalker": "{0}: might 6, speed 5, mind 8, social 7, armour 1; {1}: might 9, speed 9, mind 3, social 2",
    "fantos": "{0}: harvest 2, war 3; {1} x2: harvest 3, war 1",
    "riven": "{0}: mettle 3+, might 4, agility 2, wit 2; {1} x2: mettle 4+, enemy",
}


def set_up(game, seed, players=("Hanna", "Nate"), names=("Knight", "Trooper")):
    sitting = Sitting(game, *players, seed=seed)
    for player in players:
        sitting.roster(ROSTERS[game].format(*names), player)
    return sitting.do(LoadEncounter()) if game == "riftwalker" else sitting


def entry_of(sitting, by):
    table, who = sitting.table, actor(by)
    fields = {"actor": who, "author": who, "game": table.game, "events": sitting.events, "rolls": sitting.rolls}
    return Entry(seq=1, origin=1, snapshot=Snapshot(table), **fields)


def wander(sitting, steps):
    """Yields each card shown, with the action that was applied, or None for a refusal or a question."""
    chance, who = sitting.random, sitting.players[0]
    card = action_card(entry_of(sitting, who).seen_by(None))
    is_question = False
    for _ in range(steps):
        who = who if is_question else chance.choice([*sitting.players, sitting.players[0]])
        action = None if chance.random() < 0.06 else _choose(sitting, card)
        action = action or _typed(sitting)
        try:
            sitting.do(action, who)
        except RuleError as refusal:
            asked = refusal_card(refusal, entry_of(sitting, who).seen_by(actor(who).user).table, None)
            yield asked, None
            is_question = bool(refusal.options or refusal.pick)
        else:
            is_question = False
            yield action_card(entry_of(sitting, who).seen_by(None)), action
        card = asked if is_question else action_card(entry_of(sitting, who).seen_by(None))


def _choose(sitting, card):
    chance, table = sitting.random, sitting.table
    options = [*card.buttons]
    for group in card.groups:
        if isinstance(group, Multi):
            ids = [entry[0] for entry in group.entries]
            ticked = ids and tuple(chance.sample(ids, chance.randint(1, min(group.most or 3, len(ids)))))
            options += [group.choice.does.but(**{group.choice.asks: ticked})] * 3 if ids else []
        else:
            options += chance.sample(list(group.choices), min(3, len(group.choices))) * 2
    does = chance.choice(options) if options else None
    does = getattr(does, "does", does)
    while isinstance(does, More):
        does = chance.choice(presenter_for(table.game).more(table, does.subject)).does
    is_game_action = isinstance(does, Action) and type(does).__module__.startswith("engine")
    return does if is_game_action and not isinstance(does, End | NewTable) else None


def _typed(sitting):
    """Something that no button offers."""
    chance, table = sitting.random, sitting.table
    setting = chance.choice([each for each in GAMES[table.game].settings if each.name != "foe-stats"])
    row = chance.choice(list(sheet(table)))
    actions = [Adjust(stat=row.stat, target=row.name or None, to=chance.choice([0, 1, 1, 2, 5, 9999]))] * 12
    actions += [Set(setting=setting.name, value=chance.choice(setting.examples))] * 4
    return chance.choice([*actions, RemovePiece(), Leave(player=sitting.players[-1])])
