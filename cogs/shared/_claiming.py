"""Making a guest's results a member's own."""

from cogs.kit.present.blocks import Aside, Caution, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import user_mention
from cogs.kit.runtime.screens import Operation
from data.keeping._confirming import hand_over
from data.keeping.records import Records, Rival
from engine.base.errors import RuleError
from engine.base.model import Actor, UserId
from engine.base.names import fold
from engine.base.wording import Text


class ClaimGuest(Operation):
    """Without an `heir`, whoever taps is asking, first in private. With one, it is the host's answer."""

    kind = "ClaimGuest"
    private = False

    host: UserId
    guest: str
    is_sure: bool = False
    heir: Actor | None = None
    agrees: bool = True

    async def perform(self, context: Context) -> Card:
        database = context.services.store.database
        rivals = await Records(database, context.place).standings(None)
        theirs = (each for each in rivals if each.guest and each.person == self.host)
        if (guest := next((each for each in theirs if fold(each.name) == fold(self.guest)), None)) is None:
            raise RuleError(Text("{guest} has no results as a guest any more.", guest=self.guest))
        if self.heir is None:
            return self._question(context.actor.but(manager=False), guest)
        if not self.agrees and context.user in (self.host, self.heir.user):
            return Card([Result(Markdown("The results of **{guest}** stay a guest's.", guest=guest.name))])
        if context.user != self.host:
            raise RuleError(Text("That is for {host} to answer, whose guest it was.", host=user_mention(self.host)))
        count = await hand_over(database, context.place, self.host, guest.names, self.heir)
        context.services.rivals.forget(context.place)
        moved = Markdown.plural(
            "**{player}** now has {count} result that was the guest {guest}'s.",
            "**{player}** now has {count} results that were the guest {guest}'s.",
            count=count,
            player=self.heir.name,
            guest=guest.name,
        )
        card = Card([Result(moved)])
        if count < guest.finishes.total():
            card.lines.append(
                Caution(Text("Games in which {player} had a seat too stay the guest's.", player=self.heir.name))
            )
        return card

    def _question(self, heir: Actor, guest: Rival) -> Card:
        if heir.user == self.host:
            raise RuleError(
                Text("{guest} is your own guest. Whoever that was can claim the results here.", guest=guest.name)
            )
        if not self.is_sure:
            check = Text(
                "Did you play as {guest}, the guest of {host}? They must agree.",
                guest=guest.name,
                host=user_mention(self.host),
            )
            return Card(
                [Result(check)],
                buttons=[Choice(Text("Ask the host"), self.but(is_sure=True), "main")],
                audience=heir.user,
            )
        question = Text.plural(
            "{host}, was that your guest? If you agree, {count} result becomes theirs.",
            "{host}, was that your guest? If you agree, {count} results become theirs.",
            count=guest.finishes.total(),
            host=user_mention(self.host),
        )
        lines = [
            Title(Text("🙋 {player} claims the games of the guest {guest}", player=heir.name, guest=guest.name)),
            Result(question),
            Aside(Text("That cannot be undone. It changes no league: a manager can enter those results.")),
        ]
        buttons = [
            Choice(Text("Agree, as the host"), self.but(heir=heir), "main"),
            Choice(Text("Say no"), self.but(heir=heir, agrees=False)),
        ]
        return Card(lines, buttons=buttons)
