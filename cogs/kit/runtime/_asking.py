"""Asking an opponent, in public, to allow an undo or a correction."""

from cogs.kit.present.blocks import Aside, Block, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.compose import _told
from cogs.kit.present.markdown import Markdown, bold
from cogs.kit.runtime.announcing import post_view
from cogs.kit.runtime.calling import _mention, reachable
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import user_mention
from cogs.kit.runtime.screens import Query
from data.log._asking import NeedsATap
from data.log.actions import _Allow
from data.log.people import take_nudge
from engine.base.errors import Lapsed, RuleError
from engine.base.model import Action, UserId
from engine.base.text import listed
from engine.base.wording import Text


class Decline(Query):
    """It changes nothing, but as the newest card it takes the question's buttons away."""

    kind = "Decline"
    private = False

    asker: UserId
    seq: int

    async def draw(self, context: Context) -> Card:
        table = await context.table()
        if (await context.head()).seq != self.seq:
            raise Lapsed(Text("The game has moved on since that button."))
        if context.user == self.asker:
            return Card([Result(Markdown("**{player}** takes the question back.", player=context.actor.name))])
        if context.user not in table.users and not context.actor.manager:
            raise RuleError(Text("Only a player or a manager can answer that."))
        return Card([Result(Markdown("**{player}** says no, so the game stands as it is.", player=context.actor.name))])


async def ask_for_a_tap(context: Context, need: NeedsATap, action: Action) -> None:
    context = context.answering(private=False)
    head = await context.unfiltered_head()
    asker = context.actor
    step = need.step.seen_by(None, head)
    title = Text("🙋 {player} asks to undo this" if need.is_an_undo else "🙋 {player} asks for this", player=asker.name)
    opponents = listed((bold(each.name) for each in need.opponents), "or")
    lines: list[Block] = [
        Title(title),
        *(Result(block.text, quoted=True) for block in _told(step.events)[: 1 if need.is_an_undo else 2]),
        Result(Text("Nothing changes unless {players} allows it.", players=opponents)),
        Aside(Text("Any new step closes the question.")),
    ]
    origin = need.step.origin if need.is_an_undo else need.step.parent
    allow = _Allow(asker=asker.user, wish=action.pack(), origin=origin, is_a_manager=asker.manager)
    buttons = [
        Choice(Text("Allow the undo" if need.is_an_undo else "Allow it"), allow, "main"),
        Choice(Text("Say no"), Decline(asker=asker.user, seq=head.seq)),
    ]
    await post_view(context, Card(lines, buttons=buttons), is_board=False)
    if head.table and head.table.settings.pace == "post":
        await _call(context, need)


async def _call(context: Context, need: NeedsATap) -> None:
    """By post, nobody is watching the channel. The call uses up the asker's nudge, so that it cannot be repeated."""
    users = await reachable(context, {each.user: [] for each in need.opponents if not each.is_unconfirmed})
    now = int(context.interaction.created_at.timestamp())
    if users and not await take_nudge(context.services.store.database, context.channel, context.user, now):
        calls = {
            user: Text("🔔 {player}, a question above is waiting for you.", player=user_mention(user)) for user in users
        }
        await _mention(context, calls)
