"""The one path for every command and button: act or show, then reply."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Screen
from cogs.kit.runtime._asking import ask_for_a_tap
from cogs.kit.runtime.announcing import announce
from cogs.kit.runtime.calling import call
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.errors import answer_error
from cogs.kit.runtime.screens import answer_to
from cogs.kit.wire.custom_ids import Tap
from cogs.kit.wire.reply import DISCORD_FAILURES, level_of
from data.errors import StoreError, Unreadable
from data.ledger import Request
from data.log._asking import NeedsATap
from data.log.actions import _Allow
from data.log.entry import Entry
from data.log.results import may_change_results
from engine.base.errors import RuleError
from engine.base.model import Action

CogT = TypeVar("CogT")
Options = ParamSpec("Options")
Offer = Callable[[Context, Any], Awaitable[Card | None]]
Preparation = Callable[[Context, Any], Awaitable[Action | Screen]]
log = logging.getLogger(__name__)
# Filled as the games are imported, like the presenters, and never changed by play.
_OFFERS: dict[type[Action], Offer] = {}
_PREPARATIONS: dict[type[Action], Preparation] = {}
_FOLLOWERS: list[Callable[[Context, Entry], Awaitable[None]]] = []


async def act(interaction: discord.Interaction, action: Action, tap: Tap | None = None) -> None:
    """Play an action, and show the channel what happened or the user why it was refused."""
    context = Context.of(interaction)
    if prepare := _PREPARATIONS.get(type(action)):
        if isinstance(prepared := await prepare(context, action), Screen):
            await show(interaction, prepared)
            return
        action = prepared
    cards = context.services.cards
    choice = tap.choice if tap else Choice("", action)
    if tap and interaction.message and not context.is_on_private_card:
        cards.notice(context.channel, interaction.message.id, tap.seq, interaction)
    request = _request(context, action, tap)
    with cards.in_flight.tap_on(context.card_to_redraw(choice) if tap else 0):
        try:
            await context.require_alive()
            entry = await context.services.ledger.perform(request, context._draw_ahead)
        except Exception as error:
            if isinstance(error, NeedsATap) and not isinstance(action, _Allow):
                await ask_for_a_tap(context, error, action)
            else:
                await answer_error(context, error, replace(choice, does=action))
            return
        context.learn(entry)
        await announce(context, entry, choice if tap else None)
    after_action(context, entry)
    if entry.step == "action":
        await _follow_up(context, entry)
    if entry.calls and entry.table:
        await call(context, entry.table.game, entry.calls)
    if offer := _OFFERS.get(type(action)):
        await _make_offer(context.answering(private=True), offer, action)


def _request(context: Context, action: Action, tap: Tap | None) -> Request:
    moment = key = None
    if tap and context.interaction.message:
        is_personal = tap.choice.personal or context.is_on_private_card
        key = tap.key(context.channel, context.user if is_personal else None)
        moment = tap.moment if isinstance(tap.choice.does, Action) else None
    return Request(
        context.place,
        context.interaction.id,
        context.actor,
        action,
        moment,
        key,
        language=context._language_of_the_place,
    )


def prepare_each(sort: type[Action], preparation: Preparation) -> None:
    """Complete each action of a sort from its user's library before it is played, or show a screen in its place."""
    _PREPARATIONS[sort] = preparation


def offer_after(sort: type[Action], offer: Offer) -> None:
    """Follow each action of a sort with a private card for whoever took it, if `offer` has one."""
    _OFFERS[sort] = offer


def _follow_each_step(follower: Callable[[Context, Entry], Awaitable[None]]) -> None:
    """Let a function send more after any action's card."""
    _FOLLOWERS.append(follower)


async def _follow_up(context: Context, entry: Entry) -> None:
    """The action is stored and shown, so a failure here is no refusal."""
    for follower in _FOLLOWERS:
        try:
            await follower(context, entry)
        except (*DISCORD_FAILURES, StoreError, RuleError) as error:
            log.log(level_of(error), "A step in channel %s was not followed up: %s", context.channel, error)


async def _make_offer(context: Context, offer: Offer, action: Action) -> None:
    """Send an offer's card. The action is stored and shown, so a failure here is no refusal."""
    try:
        if card := await offer(context, action):
            await context.send(context.addressed(card), private=True)
    except (*DISCORD_FAILURES, StoreError, Unreadable) as error:
        log.log(level_of(error), "An offer in channel %s was not made: %s", context.channel, error)


def after_action(context: Context, entry: Entry) -> None:
    """Start the upkeep that a stored action calls for. No reply waits for it."""
    services = context.services
    services.boards.touch(context.interaction)
    if may_change_results(entry):
        services.rivals.forget(context.place)
    if services.store.is_due_for_pruning(entry):
        services.in_background(services.store.prune(context.channel))


def plays(
    build: Callable[Concatenate[CogT, discord.Interaction, Options], Awaitable[Action]],
) -> Callable[Concatenate[CogT, discord.Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a command that returns an action play that action."""

    async def command(cog: CogT, interaction: discord.Interaction, *values: Any, **options: Any) -> None:
        await act(interaction, await build(cog, interaction, *values, **options))

    # discord.py reads the options from the signature.
    wrapper: Callable[..., Coroutine[Any, Any, None]] = functools.wraps(build)(command)
    return wrapper


async def show(
    interaction: discord.Interaction, screen: Screen, *, public: bool = False, tap: Tap | None = None
) -> None:
    """Serve a screen. Its card goes to the audience that it was drawn for."""
    context = Context.of(interaction).answering(private=screen.private and not public)
    await context._learn_the_language()
    answer = await answer_to(screen, context, is_tapped=tap is not None)
    if isinstance(answer, Action):
        await act(interaction, answer, tap)
    elif answer:
        await answer.send(context)
