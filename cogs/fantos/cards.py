"""Fantos's presenter."""

from collections.abc import Sequence

from cogs.fantos import board, words
from cogs.fantos.crews import harvest_groups
from cogs.fantos.help import TOPICS
from cogs.kit.present.blocks import Block, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group, Multi
from cogs.kit.present.markdown import Markdown, dotted, percent
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, adjust_again, adjust_button, offered
from engine import legal_actions, result
from engine.base.model import Action, Event, Ref
from engine.base.text import listed
from engine.base.wording import Text, sentences
from engine.core.actions import Adjust, End, EndTurn, RemovePiece
from engine.core.events import Imported
from engine.fantos import actions
from engine.fantos.legacies import pick_of
from engine.fantos.state import Battle, Citadel, FantosTable, shard_die
from engine.fantos.war import chance_of_attack, chance_of_battle, defender_against

_HIRE = Text("Hire a Legacy")
_DEFEND = Text("🛡️ Defend…")
_STAND_IN = Markdown(
    "Only two faces of the Shard Die are published, so I roll a stand-in of ours: 1, 1, 2, 2, 3, 3. "
    "`/table set` takes your own faces, in the setting shard-die."
)


def _laborer(action: actions.Labor, whose: Citadel | None) -> Choice:
    if whose:
        return Choice(Text("Play Laborer {by:+} for {citadel}", citadel=whose.name, by=action.by), action)
    return Choice(Text("Play Laborer {by:+}", by=action.by), action, is_spare=action.by < 0)


def _left_to_defend(table: FantosTable, citadel: Citadel) -> Text:
    if legacies := [legacy.name for legacy in table.untasked(citadel)]:
        return Text("🛡️ Still free to defend: {legacies}", legacies=listed(legacies))
    return Text("🛡️ {citadel} has nobody left to defend.", citadel=citadel.name)


def _call_to_defend(table: FantosTable, battle: Battle) -> Text:
    defender = table.player(battle.defender)
    chance = percent(chance_of_battle(table, battle))
    if table.untasked(defender):
        odds = Markdown("If all their Legacies do, the attack has a **{chance}** chance to win.", chance=chance)
    else:
        odds = Markdown("They have no Legacy free, so the attack has a **{chance}** chance to win.", chance=chance)
    return sentences(Text("🛡️ {citadel} may defend.", citadel=defender.name), odds)


def _open_score(table: FantosTable) -> list[Block]:
    """Tell the Harvest or the War that Laborers can still change."""
    if haul := table.haul:
        return words.tell(actions.Harvested(player=table.player(haul.player).name, score=haul.score, taken=haul.taken))
    if battle := table.battle:
        attacker = table.player(battle.attacker).name
        defender = table.player(battle.defender).name
        return words.tell(
            actions.Fought(attacker=attacker, defender=defender, attack=battle.attack, defence=battle.defence)
        )
    return []


class FantosPresenter(Presenter[FantosTable]):
    emoji = "🪐"
    colour = 0x6FBF5B
    first_command = "/hire"
    once_decided = Text("The last round is over.")
    asides = (actions.TurnTaken, actions.WarUnanswered, actions.LastTurn)
    topics = TOPICS

    def tell(self, event: Event) -> list[Block]:
        return words.tell(event)

    def starts_a_card(self, event: Event) -> bool:
        return isinstance(event, actions.TurnTaken | actions.LastRoundOver)

    def thread_of(self, event: Event) -> object:
        """Make a thread of a Harvest or a War, which is told afresh each time that its score changes."""
        return type(event) if isinstance(event, actions.Harvested | actions.Fought) else None

    def status(self, table: FantosTable, events: Sequence[Event]) -> list[Block]:
        if table.is_played_out:
            return [Result(Markdown("**Standings**")), *board.standings(table)]
        is_untold = not events or any(isinstance(each, Imported) for each in events)
        lines = _open_score(table) if is_untold else []
        if table.haul:
            lines.append(Status(_left_to_defend(table, table.player(table.haul.player))))
        if table.battle and table.battle.defence is None:
            lines.append(Result(_call_to_defend(table, table.battle)))
        elif table.last_turns == (table.turn,) and table.acted:
            lines.append(Result(Text("🌑 That was the game's last action. End the turn for the standings.")))
        lines += [Status(board.balance(citadel)) for citadel in table.players]
        return [*lines, Result(dotted(board.state_of_play(table), Text("Round {round}", round=table.round)))]

    def controls(self, table: FantosTable, events: Sequence[Event]) -> Controls:
        """Offer the War's answer, or else the next Harvest, then the turn's other actions, then the last Harvest's."""
        shown = Controls()
        taskings = legal_actions(table, only=actions.Tasking)
        crews = [each for each in taskings if isinstance(each, actions.Harvest) and each.legacies]
        # An answered War has enough to show, and ends with End turn.
        shown.groups += self._war(table, table.battle) if table.battle else harvest_groups(table, crews)
        has_a_main = not table.battle.defence if table.battle else bool(crews)
        if first_actions := [each for each in taskings if not each.again and not each.legacies]:
            shown.groups += self._other_actions(table, table.player(table.turn), first_actions)
        shown.groups.append(adjust_again(table.players, events, ("shards",)))
        if table.haul:
            shown.buttons += [_laborer(each, None) for each in legal_actions(table, only=actions.Labor)]
            shown.buttons += offered(table, actions.CancelHarvest, Text("Cancel the Harvest"))
        if result(table):
            shown.buttons += offered(table, End, Text("End the game"), "main")
            return shown
        ends_next = not has_a_main and table.acted
        hires_next = not has_a_main and not table.acted
        ending = Text("End {citadel}'s turn", citadel=table.turn_name or "")
        shown.buttons += offered(table, EndTurn, ending, "main" if ends_next else "plain", is_spare=not table.acted)
        shown.buttons += offered(table, actions.Hire, _HIRE, "main" if hires_next else "plain", is_spare=not hires_next)
        return shown

    def more(self, table: FantosTable, subject: int | None) -> list[Choice]:
        corrections = legal_actions(table, only=Adjust)
        if subject is not None:
            return [adjust_button(each, Text("shards")) for each in corrections if each.target == subject]
        choices = [
            *offered(table, actions.DrawZodraz, Text("Draw Zodraz: the last round")),
            *offered(table, RemovePiece, Text("Lose a Legacy")),
        ]
        seconds = [each for each in legal_actions(table, only=actions.Tasking) if each.again]
        choices += [Choice(Text("Take a {action} that a card allows", action=each.title), each) for each in seconds]
        hires = legal_actions(table, only=actions.Hire)
        for citadel in table.players:
            own = [each for each in corrections if each.target == citadel.id]
            choices += [adjust_button(each, Text("shards"), citadel.name) for each in own]
            hiring = Text("Hire for {citadel}", citadel=citadel.name)
            choices += [Choice(hiring, each) for each in hires if each.player == citadel.id]
        return choices

    def about_stand_ins(self, table: FantosTable) -> list[str]:
        return [_STAND_IN] if shard_die(table.settings.shard_die).stand_in else []

    def price(self, table: FantosTable, action: Action) -> str:
        if not isinstance(action, actions.War) or (odds := chance_of_attack(table, action)) is None:
            return ""
        chance = percent(odds)
        return Text("{chance} to win alone", chance=chance) if action.weigh else Text("{chance} to win", chance=chance)

    def stand_ins(self, table: FantosTable, action: Action) -> str | None:
        die = shard_die(table.settings.shard_die)
        has_odds = isinstance(action, actions.War | actions.Defend | actions.Harvest)
        return die.name if die.stand_in and has_odds else None

    def annotate(self, card: Card, table: FantosTable, events: Sequence[Event]) -> None:
        # Laborers redraw the card, which still shows the roll.
        scores = [each.score for each in events if isinstance(each, actions.Harvested)]
        wars = [each for each in events if isinstance(each, actions.Fought)]
        scores += [score for war in wars for score in (war.attack, war.defence) if score]
        if any(score.entered for score in scores):
            card.small_print.append(Text("Entered from real dice"))
        die = shard_die(table.settings.shard_die)
        if die.stand_in and not all(score.entered for score in scores):
            card.stand_ins.append(die.name)

    def board(self, table: FantosTable) -> list[Block]:
        return board.board(table)

    def reservoirs(self, table: FantosTable) -> list[Block]:
        balances = [Status(board.balance(citadel)) for citadel in table.players]
        return [Title(Text("💎 Shards")), *balances, Result(board.state_of_play(table))]

    def picture(self, table: FantosTable) -> Picture:
        return board.picture(table)

    def summary(self, table: FantosTable) -> list[Block]:
        return [Result(Markdown("**Final standings**")), *board.standings(table)]

    def next_step(self, table: FantosTable) -> str:
        if table.battle and table.battle.defence is None:
            return Markdown("The defender answers from the menu, or with `/defend`. The game can also just go on.")
        if table.acted:
            return Markdown(
                "This turn's action is taken. The next Citadel can harvest at once, or tap End turn, or use `/turn`."
            )
        return Markdown(
            "Get Legacies with Hire or `/roster add`, then take one action: `/harvest`, `/war` or `/tribute`."
        )

    def _other_actions(
        self, table: FantosTable, citadel: Citadel, legal: Sequence[actions.Tasking]
    ) -> list[Group | Multi]:
        if not table.untasked(citadel):
            scored = [each for each in legal if not isinstance(each, actions.Tribute)]
            choices = [
                Choice(
                    Text("Make War with stats…" if isinstance(each, actions.War) else "Harvest with stats…"),
                    each,
                    asks="legacies",
                )
                for each in scored
            ]
            return [Group(Text("Act…"), choices)]
        picks = []
        for action in legal:
            if isinstance(action, actions.War):
                title = Text("⚔️ Make War on {citadel} with…", citadel=defender_against(table, citadel.id).name)
                picks.append(pick_of(table, citadel, "war", title, action.but(weigh=True)))
            elif isinstance(action, actions.Tribute):
                picks.append(pick_of(table, citadel, "harvest", Text("👑 Offer as Tribute…"), action))
        return [self.multi(table, pick) for pick in picks]

    def _war(self, table: FantosTable, battle: Battle) -> list[Group | Multi]:
        attacker = table.player(battle.attacker)
        defender = table.player(battle.defender)
        laborers = [
            _laborer(each, attacker if each.attack else defender) for each in legal_actions(table, only=actions.Labor)
        ]
        playing = Group(Text("Play a Laborer…"), laborers, wide=0)
        if defences := legal_actions(table, only=actions.Defend):
            return [*self._answers(table, defender, defences), playing]
        names: dict[Ref, str] = {attacker.id: attacker.name, defender.id: defender.name}
        moves = [
            Choice(Text("Give {giver}'s shards to {taker}", giver=names[each.giver], taker=names[each.taker]), each)
            for each in legal_actions(table, only=actions.MoveShards)
        ]
        return [Group(Text("Move shards…"), moves), playing]

    def _answers(self, table: FantosTable, defender: Citadel, legal: Sequence[actions.Defend]) -> list[Group | Multi]:
        """Offer the strongest defence first. `legal` has none, then each Legacy alone, then all together."""
        nobody, *parties = legal
        name = defender.name
        if not parties:
            answers = [Choice(Text("Roll {citadel}'s defence", citadel=name), nobody, "main")]
            if not table.pieces_of(defender):
                answers.append(Choice(Text("Defend with stats…"), nobody, asks="legacies"))
            return [Group(_DEFEND, answers)]
        answers = [
            Choice(Text("Defend with all: {citadel}", citadel=name), parties[-1], "main"),
            Choice(Text("Defend with nobody"), nobody),
        ]
        some = pick_of(table, defender, "war", Text("🛡️ Defend with only some…"), nobody)
        return [Group(_DEFEND, answers), *([self.multi(table, some)] if len(parties) > 1 else ())]


PRESENTER = FantosPresenter()
