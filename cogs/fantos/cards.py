"""Fantos's presenter."""

from collections.abc import Sequence

from cogs.fantos import board, words
from cogs.fantos.help import TOPICS
from cogs.kit.present.cards import Card, Choice, Group, Multi
from cogs.kit.present.markdown import dotted, percent, plain
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, nudge_again, nudges
from engine.base.model import Action, Event
from engine.base.names import by_id
from engine.base.text import listed
from engine.core.actions import End, EndTurn, RemovePiece
from engine.fantos import actions
from engine.fantos.legacies import pick_of
from engine.fantos.state import Battle, Citadel, FantosTable
from engine.fantos.war import chance_to_win, score_odds


def _laborers(whose: str = "", *, attack: bool = False, stay: bool) -> list[Choice]:
    return [Choice(f"{whose}Laborer {by:+}", actions.Labor(by=by, attack=attack), "main", stay=stay) for by in (1, -1)]


class FantosPresenter(Presenter[FantosTable]):
    emoji = "🪐"
    colour = 0x6FBF5B
    asides = (actions.TurnTaken, actions.WarUnanswered)
    topics = TOPICS

    def tell(self, event: Event) -> list[str]:
        return words.tell(event)

    def status(self, table: FantosTable, events: Sequence[Event]) -> list[str]:
        if table.last_turns == ():
            return ["**Standings**", *board.standings(table)]
        lines = []
        if table.haul:
            left = [plain(legacy.name) for legacy in table.untasked(table.player(table.haul.player))]
            lines.append(f"🛡️ Left to defend: {listed(left) or 'nobody'}")
        if (battle := table.battle) and battle.defence is None:
            defender = table.player(battle.defender)
            odds = plain(percent(chance_to_win(table, {battle.attack.total: 1}, defender)))
            against = "all their untasked Legacies" if table.untasked(defender) else "no defender"
            lines.append(
                f"🛡️ {plain(defender.name)} may defend. The attack wins **{odds}** against {against}, before Laborers."
            )
        return [
            *lines,
            *map(board.balance, table.players),
            f"-# {dotted(f'Round {table.round}', plain(board.state_of_play(table)))}",
        ]

    def controls(self, table: FantosTable, events: Sequence[Event]) -> Controls:
        shown = Controls([nudge_again(table.players, events, ("shards",))])
        stay = any(isinstance(event, actions.Harvested | actions.Fought) for event in events)
        citadel = by_id(table.turn, table.players)
        if table.haul:
            cancel = Choice("Cancel", actions.CancelHarvest(), "danger")
            shown.groups.append(Group("Laborers…", [*_laborers(stay=stay), cancel]))
        elif table.battle:
            shown.groups += self._war(table, table.battle, stay)
        elif citadel and not table.acted and table.last_turns != ():
            shown.groups += self._three_actions(table, citadel)
        if table.last_turns == ():
            shown.buttons.append(Choice("End the game", End(), "main"))
        shown.buttons += [
            Choice("End turn", EndTurn(), "good" if table.acted else "plain"),
            Choice("Hire", actions.Hire()),
        ]
        return shown

    def more(self, table: FantosTable, subject: int | None) -> list[Choice]:
        choices = [Choice("Lose a Legacy", RemovePiece())] * bool(table.pieces)
        choices += [Choice("Zodraz is drawn", actions.DrawZodraz())] * (table.last_turns is None)
        if table.acted:
            sorts = (actions.Harvest, actions.War, actions.Tribute)
            choices += [
                Choice(f"A card allows a {sort.__name__}", sort(player=table.turn, again=True)) for sort in sorts
            ]
        for citadel in table.players:
            choices += [
                *nudges(citadel, "shards", f"{citadel.name}: shards"),
                Choice(f"{citadel.name} hires", actions.Hire(player=citadel.id)),
            ]
        return choices

    def price(self, table: FantosTable, action: Action) -> str:
        if not isinstance(action, actions.War) or not isinstance(action.legacies, tuple) or action.rolled:
            return ""
        party = [legacy for legacy in table.pieces if legacy.id in action.legacies]
        if not party:
            return ""
        attack = {total + action.bonus: ways for total, ways in score_odds(table, [each.war for each in party]).items()}
        odds = chance_to_win(table, attack, table.player(table.after(party[0].owner)))
        return f"{percent(odds)} to win{' alone' * action.weigh}"

    def stand_ins(self, table: FantosTable, action: Action) -> str | None:
        return (
            "Shard Die"
            if isinstance(action, actions.War | actions.Defend) and table.settings.shard_die is None
            else None
        )

    def annotate(self, card: Card, table: FantosTable, events: Sequence[Event]) -> None:
        # Laborers redraw the card, which still shows the roll.
        scores = [each.score for each in events if isinstance(each, actions.Harvested)]
        wars = [each for each in events if isinstance(each, actions.Fought)]
        scores += [score for war in wars for score in (war.attack, war.defence) if score]
        card.small_print += ["Dice entered" for score in scores if score.entered]
        card.stand_ins += ["Shard Die" for score in scores if not score.entered and table.settings.shard_die is None]

    def board(self, table: FantosTable) -> list[str]:
        return board.board(table)

    def reservoirs(self, table: FantosTable) -> list[str]:
        return ["### 💎 Shards", *map(board.balance, table.players), plain(board.state_of_play(table))]

    def picture(self, table: FantosTable) -> Picture:
        return board.picture(table)

    def summary(self, table: FantosTable) -> list[str]:
        return ["**Final standings**", *board.standings(table)]

    def next_step(self, table: FantosTable) -> str:
        if table.battle and table.battle.defence is None:
            return "The defender answers from the menu, or with `/defend`. The game can also just go on."
        if table.acted:
            return "This turn's action is taken. Tap End turn, or use `/turn`."
        return "Get Legacies with Hire or `/roster add`, then take one action: `/harvest`, `/war` or `/tribute`."

    def _three_actions(self, table: FantosTable, citadel: Citadel) -> list[Group | Multi]:
        name, player = citadel.name, citadel.id
        if not table.untasked(citadel):
            sorts = (actions.Harvest, actions.War)[: len(table.players)]
            return [
                Group("Act…", [Choice(f"{s.__name__} with stats…", s(player=player), asks="legacies") for s in sorts])
            ]
        picks = [pick_of(table, citadel, "harvest", f"🌾 {name} harvests with…", actions.Harvest(player=player))]
        if len(table.players) > 1:
            left = table.player(table.after(player)).name
            picks.append(
                pick_of(table, citadel, "war", f"⚔️ War on {left} with…", actions.War(player=player, weigh=True))
            )
        picks.append(pick_of(table, citadel, "harvest", "👑 Tribute with…", actions.Tribute(player=player)))
        return [self.multi(table, pick) for pick in picks]

    def _war(self, table: FantosTable, battle: Battle, stay: bool) -> list[Group | Multi]:
        attacker, defender = table.player(battle.attacker), table.player(battle.defender)
        laborers = _laborers(f"{attacker.name}: ", attack=True, stay=stay)
        if battle.defence is None:
            defend = actions.Defend(battle=battle.id)
            menu = self.multi(
                table, pick_of(table, defender, "war", f"🛡️ {defender.name} defends with…", defend), stay=stay
            )
            bare = [Choice("Defend with stats…", defend, asks="legacies", stay=stay)] * (not table.pieces_of(defender))
            return [menu, Group("Answer…", [*bare, Choice("No defender", defend, "danger", stay=stay), *laborers])]
        laborers += _laborers(f"{defender.name}: ", stay=stay) if battle.defence.helpers else []
        moves = [
            Choice(f"Shards: {giver.name} → {taker.name}", actions.MoveShards(giver=giver.id, taker=taker.id))
            for giver, taker in ((defender, attacker), (attacker, defender))
            if giver.shards
        ]
        return [Group("Laborers…", laborers), Group("Move shards…", moves)]


PRESENTER = FantosPresenter()
