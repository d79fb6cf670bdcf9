"""Rift Walker as the rest of the engine sees it."""

from collections.abc import Mapping
from typing import ClassVar

from engine.base.errors import RuleError
from engine.base.model import Action, Event
from engine.core.actions import End, Leave, NextRound, Set
from engine.core.game import Game, Rule
from engine.core.notation import Notation
from engine.core.settings import DICE, Setting, number_from, one_of
from engine.core.table import Piece, Player, Thing
from engine.riftwalker import actions, veil
from engine.riftwalker.fight import conditions, defences, flow, foes, turns, walkers
from engine.riftwalker.fight.foes import RiftPlay
from engine.riftwalker.notation.bestiary import POOLS
from engine.riftwalker.state import PROFILE, Foe, RiftSettings, RiftTable, Walker


class RiftWalker(Game[RiftTable]):
    key = "riftwalker"
    title = "Rift Walker"
    credit = "Matthew Davis"
    table_type = RiftTable
    piece_type = Walker
    defaults = RiftSettings()
    settings = (
        Setting("success", "The lowest face that succeeds", number_from(4, 6), ("stand-in", "6", "5", "4"), "stand-in"),
        one_of("foe-stats", "Whether players see the foes' numbers", "open", "hidden"),
        DICE,
    )
    notation = Notation(
        stats=PROFILE,
        aliases={"armor": "armour"},
        required=POOLS,
        example="Priest: might 6, speed 5, mind 8, social 7, armour 1",
    )
    rules: ClassVar[Mapping[type[Action], Rule]] = {
        actions.AddFoes: foes.add_foes,
        actions.LoadEncounter: foes.load_encounter,
        actions.DamageFoe: foes.damage_foe,
        actions.Negate: foes.negate,
        actions.RemoveFoe: foes.remove_foe,
        actions.FoeTurn: turns.foe_turn,
        actions.Redirect: turns.redirect,
        actions.Check: defences.check,
        actions.RollRest: defences.roll_rest,
        actions.Attack: walkers.attack,
        actions.BreakFree: walkers.break_free,
        actions.Heal: walkers.heal,
        actions.TakeWalker: walkers.take_walker,
        actions.Afflict: conditions.afflict,
        actions.ClearCondition: conditions.clear_condition,
        actions.SetClock: flow.set_clock,
        actions.ClearFight: flow.clear_fight,
        actions.HandOver: flow.hand_over,
    }

    def end_turn(self, play: RiftPlay) -> None:
        flow.switch_sides(play)

    def next_round(self, play: RiftPlay) -> None:
        flow.next_round(play)

    def joined(self, play: RiftPlay, player: Player) -> None:
        flow.ensure_a_gm(play)

    def recruited(self, play: RiftPlay, piece: Piece) -> None:
        assert isinstance(piece, Walker)
        walkers.mark_full(play, piece)

    def removed(self, play: RiftPlay) -> None:
        defences.forget_absent(play)
        flow.ensure_a_gm(play)

    def adjusted(self, play: RiftPlay, thing: Thing | None, stat: str) -> None:
        if isinstance(thing, Foe):
            foes.reconcile(play, thing, stat)

    def authorise(self, play: RiftPlay, subject: Thing | RiftTable | None = None) -> None:
        table, is_gm = play.table, play.table.is_gm(play.actor.user)
        is_own_seat = isinstance(subject, Player) and subject.id == table.gm and is_gm
        if isinstance(play.action, Leave) and is_own_seat and table.hides and len(table.players) > 1:
            raise RuleError("The next GM would see the hidden stats, so choose them first with /gm.")
        if play.actor.manager or is_gm:
            return
        gm = "the GM" if play.table.gm is None else f"the GM, {play.table.player(play.table.gm).name},"
        if isinstance(play.action, actions.GmAction | NextRound | Set | End):
            raise RuleError(f"Only {gm} can do that.")
        if subject is not None and not (isinstance(subject, Thing) and play.owns(subject)):
            raise RuleError(f"Only {gm} can change what is not yours. You act for your own Walkers.")

    def presides(self, table: RiftTable, user: int) -> bool:
        return table.is_gm(user)

    def hides(self, table: RiftTable) -> bool:
        return table.hides

    def veil(self, table: RiftTable) -> RiftTable:
        return veil.veil_table(table)

    def veil_event(self, event: Event) -> Event:
        return veil.veil_event(event)

    def roster_of(self, table: RiftTable, player: Player) -> list[Piece]:
        return [walker.but(**{pool: walker.most(pool) for pool in POOLS}) for walker in table.pieces_of(player)]
