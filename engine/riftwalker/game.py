"""Rift Walker as the rest of the engine sees it."""

import json
from collections.abc import Sequence

from engine.base.errors import RuleError
from engine.base.model import Actor, Event
from engine.base.names import _english_for, by_id, exactly, fold
from engine.base.text import whole_number
from engine.base.wording import Text, sentences
from engine.core.actions import Adjust, Leave, RosterLine, SetCondition
from engine.core.events import Adjusted
from engine.core.game import Duty, Game, GameResult
from engine.core.grid import Grid
from engine.core.notation import Notation
from engine.core.rulebook import Rule, Rulebook
from engine.core.settings import _LANGUAGE, _UNDO, DICE, PACE, Setting, number_from, one_of
from engine.core.table import Bearer, Markable, Piece, Player, Thing
from engine.core.tools import NewMap, StartClock
from engine.riftwalker import actions, veil
from engine.riftwalker.fight import (
    _absence,
    _bot_gm,
    _learning,
    _powers,
    attacks,
    chair,
    clocks,
    conditions,
    defences,
    encounters,
    endings,
    entering,
    escapes,
    flow,
    foes,
    legal,
    limits,
    mapping,
    morale,
    moving,
    resting,
    turns,
    walkers,
)
from engine.riftwalker.notation.bestiary import POOLS
from engine.riftwalker.state import MOST_WOUNDS, PROFILE, Clock, Foe, RiftPlay, RiftSettings, RiftTable, Walker
from engine.shared.mapping import new_map

_WINNERS = {"won": (Text("Walkers"),), "lost": (Text("Foes"),), "retreated": ()}
_WHO_RUNS_IT = {
    "player": Text("One player is the GM. /gm hands that over."),
    "shared": Text("Anyone seated can now do what the GM does."),
    "bot": Text("I now run the next foe after each Walker's action. You attack, use Powers and defend."),
}


def _read_wounds(text: str) -> int | str:
    if fold(text) == "off":
        return "off"
    if (number := whole_number(text)) is None or not 1 <= number <= MOST_WOUNDS:
        if _english_for(text, ["off"]):
            return "off"
        raise RuleError(Text("Give a number from 1 to {most}, or off.", most=MOST_WOUNDS))
    return number


class RiftWalker(Game[RiftTable]):
    key = "riftwalker"
    title = "Rift Walker"  # not a message
    credit = "Matthew Davis"  # not a message
    table_type = RiftTable
    piece_type = Walker
    defaults = RiftSettings()
    is_cooperative = True
    player_counters = ("XP",)
    has_own_conditions = True
    ticks_its_own_clocks = True
    settings = (
        Setting(
            "success", Text("The lowest face that succeeds"), number_from(4, 6), ("stand-in", "6", "5", "4"), "stand-in"
        ),
        one_of("foe-stats", Text("Whether players see the foes' numbers"), "open", "hidden"),
        Setting(
            "out-at",
            Text("How many empty pools put a Walker out"),
            number_from(1, 4),
            ("stand-in", "4", "3", "2", "1"),
            "stand-in",
        ),
        Setting(
            "wounds",
            Text("How many critical wounds put a Walker out"),
            _read_wounds,
            ("stand-in", "1", "2", "3", "4", "off"),
            "stand-in",
            stays_with_its_game=True,
        ),
        one_of("morale", Text("Whether cards offer our morale check"), "off", "on"),
        one_of("gm", Text("Who runs the foes: one player, everyone, or the bot"), "player", "shared", "bot"),
        DICE,
        PACE,
        _UNDO,
        _LANGUAGE,
    )
    notation = Notation(  # not a message
        stats=PROFILE,
        aliases={
            **dict.fromkeys(("armor", "arm"), "armour"),
            "mgt": "might",
            "spd": "speed",
            "mnd": "mind",
            "soc": "social",
            **{f"{pool}-dmg": f"{pool}-damage" for pool in POOLS},
        },
        unusual=("armour", "power-dice", *(f"{pool}-damage" for pool in POOLS)),
        required=POOLS,
        example="Priest: might 6, speed 5, mind 8, social 7, armour 1",
    )
    rules = Rulebook(
        Rule(actions.FoeTurn, turns.foe_turn, legal.foe_turns),
        Rule(actions.Redirect, turns.redirect, legal.redirections),
        Rule(actions.Check, defences.check, legal.checks),
        Rule(actions.RollRest, defences.roll_rest, legal.rolls_of_the_rest),
        Rule(actions.Attack, attacks.attack, legal.attacks),
        Rule(actions.BreakFree, escapes.break_free, legal.escapes),
        Rule(actions.UsePower, _powers.use_power, legal.power_uses),
        # A Power is free text, so there is no list of them.
        Rule(actions.DefinePowers, _learning.define_powers, lambda _: []),
        Rule(actions.RemovePower, _learning.remove_power, legal.power_removals),
        Rule(actions.SetAway, _absence.set_away, legal.absences),
        Rule(actions.Heal, walkers.heal, legal.heals),
        Rule(actions.TakeWalker, walkers.take_walker, legal.ready_made_walkers),
        Rule(actions.Afflict, conditions.afflict, legal.afflictions),
        Rule(actions.ClearCondition, conditions.clear_condition, legal.cures),
        Rule(actions.AddFoes, entering.add_foes, legal.new_foes),
        Rule(actions.LoadEncounter, encounters.load_encounter, legal.encounters),
        Rule(actions.DamageFoe, foes.damage_foe, legal.damages),
        Rule(actions.Negate, _powers.negate, legal.negations),
        Rule(actions.RemoveFoe, foes.remove_foe, legal.removals),
        Rule(actions.SetClock, clocks.set_clock, legal.clocks),
        Rule(actions.ClearFight, endings.clear_fight, legal.clearings),
        Rule(actions.HandOver, chair.hand_over, legal.handovers),
        Rule(actions.CheckMorale, morale.check_morale, legal.morale_checks),
        Rule(actions.Retreat, endings.retreat, legal.retreats),
        Rule(actions.FightOn, endings.fight_on, legal.resumptions),
        Rule(actions.Rest, resting.rest, legal.rests),
        Rule(NewMap, lambda play, action: new_map(RiftWalker(), play, action), legal.new_maps),
        Rule(StartClock, lambda play, action: clocks.set_clock(play, actions.SetClock(**vars(action))), lambda _: []),
        Rule(actions.CloseIn, moving.close_in, moving.closings),
        # A party comes from a GM's library, which the table knows nothing of.
        Rule(actions.LoadParty, resting.load_party, lambda _: []),
    )

    def end_turn(self, play: RiftPlay) -> None:
        flow.switch_sides(play)

    def next_round(self, play: RiftPlay) -> None:
        was_over = play.table.result
        _bot_gm.run_those_left(play)
        if was_over or not play.table.result:
            flow.next_round(play)

    def answer(self, play: RiftPlay) -> None:
        _bot_gm.answer(play)

    def before_a_map(self, play: RiftPlay, grid: Grid) -> Sequence[tuple[Bearer, str]]:
        return mapping.before_a_map(play, grid)

    def movers(self, table: RiftTable, actor: Actor) -> Sequence[Bearer]:
        return moving.movers(table, actor)

    def require_to_move(self, play: RiftPlay, piece: Bearer) -> None:
        moving.require_to_move(play, piece)

    def moved(self, play: RiftPlay, piece: Bearer) -> None:
        moving.remark_on_a_move(play, piece)

    def result(self, table: RiftTable) -> GameResult | None:
        return GameResult(_WINNERS[result]) if (result := table.result) else None

    def result_in_a_word(self, table: RiftTable) -> str | None:
        return table.result

    def duties(self, table: RiftTable) -> list[Duty]:
        return flow.duties(table)

    def set_condition(self, play: RiftPlay, action: SetCondition) -> None:
        conditions.set_condition(play, action)

    def rematched(self, play: RiftPlay, old: RiftTable) -> None:
        """Keep the GM. One who has left with the stats hidden has no secrets here, so the first seat takes over."""
        gm = by_id(old.gm, old.players)
        play.change(gm=play.table.players[old.players.index(gm)].id if gm and not gm.guest else None)
        play.change(gm_is_settled=old.gm_is_settled and play.table.gm is not None)

    def configured(self, play: RiftPlay, setting: str | None) -> None:
        chair.ensure_a_gm(play)
        if setting == "gm":
            play.remark(_WHO_RUNS_IT[play.table.settings.gm])
        elif setting == "foe-stats":
            play.change(gm_is_settled=True)
        elif setting in ("out-at", "wounds"):
            endings.review_the_party(play)

    def joined(self, play: RiftPlay, player: Player) -> None:
        chair.ensure_a_gm(play)

    def recruited(self, play: RiftPlay, piece: Piece) -> None:
        assert isinstance(piece, Walker)
        walkers.set_maxima(play, piece)

    def removed(self, play: RiftPlay) -> None:
        defences.forget_absent(play)
        if not play.table.ending:
            endings.review_the_party(play)
        chair.ensure_a_gm(play)

    def adjusted(self, play: RiftPlay, thing: Thing | None, stat: str) -> None:
        if isinstance(thing, Foe):
            foes.reconcile(play, thing, stat)
        elif isinstance(thing, Clock):
            clocks.reconcile(play, thing)
        elif isinstance(thing, Walker) and stat == "away":
            _absence.note_away(play, thing)
        elif isinstance(thing, Walker):
            walkers.reconcile(play, thing, stat)
            [before] = (each.before for each in play.events if isinstance(each, Adjusted))
            if endings.tell_who_is_out(play, [thing.but(**{stat.replace("-", "_"): before})], play.table):
                endings.review_the_party(play)

    def authorise(self, play: RiftPlay, subject: Thing | RiftTable | None = None) -> None:
        table = play.table
        if subject is None and table.is_run_by(play.actor):
            return
        if isinstance(subject, Foe) and isinstance(play.action, Adjust):
            chair.require_unsealed(table)
        is_gms_seat = isinstance(subject, Player) and subject.id == table.gm
        is_gm_leaving = is_gms_seat and isinstance(play.action, Leave) and table.is_gm(play.actor.user)
        if is_gm_leaving and table.hides and chair.possible_gms(table):
            raise RuleError(Text("The next GM would see the hidden stats, so choose them first with /gm."))
        opens_a_fight = isinstance(play.action, actions.AddFoes | actions.LoadEncounter | actions.LoadParty | NewMap)
        if table.is_run_by(play.actor) or (opens_a_fight and table.may_add_foes(play.actor)):
            return
        needs_the_gm = isinstance(play.action, actions.FOR_THE_GM)
        if not needs_the_gm and (subject is None or (isinstance(subject, Thing) and play.owns(subject))):
            return
        if (gm := by_id(table.gm, table.players)) is None or gm.guest:
            can_return = any(each.player.id == table.gm and not each.player.guest for each in table.bench)
            if can_return:
                ways = Text("They can /table join to go on, or anyone seated can start afresh with /table new.")
            else:
                ways = Text(
                    "A server's manager can name another with /gm, or anyone seated can start afresh with /table new."
                )
            raise RuleError(sentences(Text("That is for the GM, who has left with the stats hidden."), ways))
        if needs_the_gm and not table.gm_is_settled:
            raise RuleError(
                Text("Only the GM can do that. For now that is {gm}, until someone adds the first foe.", gm=gm.name)
            )
        if needs_the_gm:
            raise RuleError(Text("Only the GM, {gm}, can do that.", gm=gm.name))
        raise RuleError(
            Text("Only the GM, {gm}, can change what is not yours. You act for your own Walkers.", gm=gm.name)
        )

    def presides(self, table: RiftTable, user: int) -> bool:
        return table.is_presided_over_by(user)

    def is_gm(self, table: RiftTable, user: int) -> bool:
        return table.is_gm(user)

    def require_within_limits(self, table: RiftTable) -> None:
        limits.require_within_limits(table)

    def hides(self, table: RiftTable) -> bool:
        return table.hides

    def seals(self, table: RiftTable) -> bool:
        return table.is_sealed

    def party(self, table: RiftTable, counter: str | None) -> Sequence[Markable]:
        """Return the Walkers who are there, or their players if the table keeps this counter on players."""
        if counter and any(exactly(counter, player.counters) for player in table.players):
            return [player for player in table.players if any(each.owner == player.id for each in table.present)]
        return table.present

    def veil(self, table: RiftTable) -> RiftTable:
        return veil.veil_table(table)

    def veil_event(self, event: Event) -> Event:
        return veil.veil_event(event)

    def roster_of(self, table: RiftTable, player: Player) -> list[Piece]:
        return [
            walker.but(
                critical_wounds=0, power_dice=walker.power_dice_max, **{pool: walker.most(pool) for pool in POOLS}
            )
            for walker in table.pieces_of(player)
        ]

    def line_of(self, piece: Piece) -> RosterLine:
        line = super().line_of(piece)
        assert isinstance(piece, Walker)
        known = json.dumps([each.model_dump(mode="json", exclude_defaults=True) for each in piece.powers])
        return line.but(values=line.values | {"powers": known}) if piece.powers else line
