"""A manager's say over a league's results. Every change is told in public."""

from cogs.kit.present.blocks import Block, Caution, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared._league import words
from cogs.shared._league.common import card_of, leagues_at, to_the_standings
from data.keeping._leagues import member_of
from engine._league.season import League, Match, require_a_manager, require_running
from engine.base.errors import RuleError
from engine.base.wording import Text


def _results_between(league: League, first: int, second: int) -> list[Match]:
    """Return a pair's result that counts, and then those that wait."""
    return [each for each in (*league.counted.values(), *league.unsettled) if each.pair == {first, second}]


class Pairing(Query):
    kind = "Pairing"

    league: int
    first: int
    second: int

    async def draw(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        require_a_manager(context.actor)
        require_running(league)
        first, second = member_of(league, self.first), member_of(league, self.second)
        results = _results_between(league, first.id, second.id)
        lines: list[Block] = [Title(Text("⚔️ {player} against {rival}", player=first.name, rival=second.name))]
        lines += [Result(words.standing_of(league, each)) for each in results]
        lines.append(Result(Text("What is their result in {league}? I tell the channel.", league=league.name)))
        win = EnterResult(league=league.id, winner=first.id, loser=second.id)
        card = card_of(
            league,
            lines,
            Choice(Text("Record a win for {side}", side=first.name), win),
            Choice(Text("Record a win for {side}", side=second.name), win.but(winner=second.id, loser=first.id)),
            Choice(Text("Call it a draw"), win.but(is_draw=True)),
        )
        if results:
            void = VoidResult(league=league.id, first=first.id, second=second.id)
            card.buttons.append(Choice(Text("Void the result"), void, "danger"))
        return card


def to_the_pairing(league: League, match: Match) -> Choice:
    return Choice(
        Text("Correct or void (managers)…"), Pairing(league=league.id, first=match.winner, second=match.loser)
    )


class EnterResult(Operation):
    kind = "EnterResult"
    private = False

    league: int
    winner: int
    loser: int
    is_draw: bool = False

    async def perform(self, context: Context) -> Card:
        before = await leagues_at(context).enter(self.league, self.winner, self.loser, is_draw=self.is_draw)
        match = Match(0, self.winner, self.loser, self.is_draw)
        entered = Markdown("**{manager}** entered this result, and it counts.", manager=context.actor.name)
        lines: list[Block] = [words.headline(before, match), Result(entered)]
        for old in _results_between(before, self.winner, self.loser):
            lines.append(
                Caution(Text("It takes the place of this one: {result}", result=words.standing_of(before, old)))
            )
        return card_of(before, lines, to_the_standings(before), to_the_pairing(before, match))


class VoidResult(Operation):
    kind = "VoidResult"
    private = False

    league: int
    first: int
    second: int

    async def perform(self, context: Context) -> Card:
        before = await leagues_at(context).enter(self.league, self.first, self.second, is_draw=None)
        if not (results := _results_between(before, self.first, self.second)):
            raise RuleError(Text("That pair has no result to void."))
        lines: list[Block] = [
            Title(Text("🚫 {league}: {manager} voided a result", league=before.name, manager=context.actor.name)),
            *(Result(words.result_of(before, each), quoted=True) for each in results),
            Result(Text("It does not count, and that pair can play again.")),
        ]
        return card_of(before, lines, to_the_standings(before), to_the_pairing(before, results[0]))
