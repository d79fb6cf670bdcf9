"""/foe forecast: how a fight will go, for the GM alone."""

import contextlib
import time
from collections.abc import AsyncIterator, Callable

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, names
from cogs.kit.present.picture import Chart
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Query
from cogs.riftwalker.bringing import BringEncounter
from cogs.riftwalker.saved import known_encounter
from cogs.riftwalker.words import COLOUR, WOUNDS_STAND_IN
from data.workers.simulation import JobT
from engine.base.errors import RuleError
from engine.base.wording import Series, Text, sentences
from engine.forecast.playout import MOST_ROUNDS, stage_for
from engine.forecast.report import Forecast
from engine.riftwalker.state import STAND_IN_SUCCESS

# The most time for playing. Waiting for a worker, and drawing and sending the card, are on top of it.
FORECAST_SECONDS = 4.0
_PROGRESS_SECONDS = 1.0
_TITLES = {"easy": Text("🟢 Easy"), "fair": Text("🟡 Fair"), "hard": Text("🟠 Hard"), "deadly": Text("🔴 Deadly")}
_STALLS = {
    "recovering": Text(
        "The foes heal or call in others about as fast as they are worn down, and cannot finish the party."
    ),
    "tough": Text("The Walkers wear these foes down too slowly, and the foes cannot finish them either."),
}
TOO_LARGE = Text(
    "I could not finish one fight in the time. Try again when I am less busy, or with fewer foes or Walkers."
)


@contextlib.asynccontextmanager
async def one_at_a_time(context: Context) -> AsyncIterator[None]:
    services = context.services
    user = context.user
    if user in services.simulating:
        raise RuleError(Text("I am still playing out your last one. Ask again when it is done."))
    if wait := services.simulations.take(user):
        limit = services.simulations.per_minute
        raise RuleError(
            Text("You can ask for {limit} forecasts or drafts a minute. Try again in {wait} s.", limit=limit, wait=wait)
        )
    services.simulating.add(user)
    try:
        yield
    finally:
        services.simulating.discard(user)


async def played_out(context: Context, job: JobT, seconds: float, progress: Callable[[JobT], Card | None]) -> JobT:
    services = context.services
    # A forecast that is over in a moment needs no card before its last.
    shown_at = time.monotonic() - _PROGRESS_SECONDS / 2
    slices = services.simulator.slices(job, seconds, services.ledger.draw(2**32))
    async for job in slices:
        if not job.is_done and time.monotonic() - shown_at >= _PROGRESS_SECONDS and (card := progress(job)):
            await context.show_progress(card)
            shown_at = time.monotonic()
    return job


async def forecast_of(context: Context, job: Forecast) -> Forecast:
    async with one_at_a_time(context):
        return await played_out(context, job, FORECAST_SECONDS, _so_far)


def _so_far(forecast: Forecast) -> Card:
    lines = headline(forecast) if forecast.fights else []
    count = len(forecast.fights)
    so_far = Text.plural(
        "⏳ Playing it out: {count} fight so far…", "⏳ Playing it out: {count} fights so far…", count=count
    )
    return Card([*lines, Result(so_far)], COLOUR)


def _percent(share: float) -> int:
    """Round a share, so that only what happened in no fight is 0, and only what happened in every one 100."""
    percent = round(100 * share)
    return min(max(percent, 1), 99) if 0 < share < 1 else percent


def headline(forecast: Forecast) -> list[Block]:
    """Give the difficulty, then the cost that it goes by, then the chance of winning."""
    low, usual, high = map(_percent, forecast.share_lost)
    cost = Markdown(
        "It costs the party about **{usual}%** of its pools ({low}% to {high}%).", usual=usual, low=low, high=high
    )
    least, most = map(_percent, forecast.likely_win_chances)
    wins: Text = Markdown(
        "They **win {percent}%** of the time (likely {least}% to {most}%).",
        percent=_percent(forecast.win_chance),
        least=least,
        most=most,
    )
    if forecast.undecided or forecast.difficulty == "deadly":
        wins = sentences(wins, Markdown("They lose **{percent}%**.", percent=_percent(forecast.loss_chance)))
    if (stall := forecast.stall) is None:
        return [Title(_TITLES[forecast.difficulty]), Result(cost), Result(wins)]
    undecided = Text(
        "⏳ {percent}% undecided after {most} rounds", percent=_percent(forecast.undecided), most=MOST_ROUNDS
    )
    rating = Text("By its cost alone: {difficulty}", difficulty=_TITLES[forecast.difficulty])
    return [Title(undecided), Caution(_STALLS[stall]), Result(rating), Result(cost), Result(wins)]


def figures(forecast: Forecast) -> list[Block]:
    texts = [
        _length(forecast),
        Markdown("A pool is emptied in **{percent}%** of fights", percent=_percent(forecast.emptied)),
    ]
    if (percent := _percent(forecast.undecided)) and not forecast.stall:
        texts.append(Markdown("**{percent}%** are undecided after {most} rounds", percent=percent, most=MOST_ROUNDS))
    if worst := forecast.worst_move:
        move, share = worst
        texts.append(Markdown("Most harm: **{move}**, {percent}% of it", move=move, percent=_percent(share)))
    return [Result(text) for text in texts]


def _length(forecast: Forecast) -> Text:
    if forecast.undecided > 0.5:
        return Markdown("Usually **over {most} rounds**", most=MOST_ROUNDS)
    low, usual, high = forecast.rounds
    if low == high:
        return Markdown.plural("Usually **{count} round**", "Usually **{count} rounds**", count=round(low))
    return Markdown.plural(
        "Usually **{count} round** ({low} to {high})",
        "Usually **{count} rounds** ({low} to {high})",
        count=round(usual),
        low=low,
        high=high,
    )


def assumptions(card: Card, forecast: Forecast) -> Card:
    """Add what the forecast takes for granted to a card, and return it."""
    stage = forecast.stage
    if stage.has_a_map:
        card.lines.append(Caution(Text("Positions are ignored, so a move at those near hits one Walker."), small=True))
    blocks = stage.encounter.types if stage.encounter else [stage.table.type_of(foe) for foe in stage.table.living]
    moves = [move for block in blocks for move in block.moves]
    if unread := list(dict.fromkeys(move.name for move in moves if move.unread)):
        left_out = Text("⚠️ This leaves out what I did not understand of {moves}.", moves=names(unread))
        card.lines.append(Caution(left_out))
    if any(move.targets == "picked" for move in moves):
        card.lines.append(Caution(Text("A move whose targets the GM picks hits one Walker here."), small=True))
    if stage.is_ready_made:
        card.lines.append(Caution(Text("There are no Walkers here, so our ready-made four stood in."), small=True))
    policy = Text("Walkers use their best pool, hinder, and spend their Power Dice.")
    card.lines.append(Aside(policy))
    card.small_print.append(Text.plural("{count} fight played", "{count} fights played", count=len(forecast.fights)))
    card.small_print.append(Text("The difficulty is ours"))
    if stage.table.settings.success is None:
        card.stand_ins.append(Text("one {face} passes", face=STAND_IN_SUCCESS))
    if stage.table.settings.wounds is None and forecast.loss_chance:
        card.stand_ins.append(WOUNDS_STAND_IN)
    return card


def chart_of(forecast: Forecast) -> Chart:
    low, middle, high = ([round(100 * share) for share in line] for line in zip(*forecast.strength, strict=True))
    rounds = [
        Text("{usual}% ({least} to {most})", usual=usual, least=least, most=most)
        for least, usual, most in zip(low, middle, high, strict=True)
    ]
    alt = Text(
        "A chart of the party's strength now and after each round, with the range of 8 fights in 10: {rounds}.",
        rounds=Series(", ", rounds),
    )
    return Chart(
        Text("The party's strength, round by round"),
        [(Text("The usual fight"), middle)],
        Text("Now"),
        str(len(middle) - 1),
        alt,
        band=(low, high),
        band_name=Text("8 fights in 10"),
        steps=[str(number) for number in range(1, len(middle) - 1)],
        is_percent=True,
    )


class ShowForecast(Query):
    """The fight as it stands, or a saved encounter against the channel's party."""

    kind = "riftwalker.ShowForecast"

    encounter: str | None = None

    async def draw(self, context: Context) -> Card:
        table = (await context.unfiltered_head()).table
        encounter = await known_encounter(context, self.encounter) if self.encounter else None
        stage = await context.compute(stage_for, table, context.actor, encounter)
        forecast = await forecast_of(context, Forecast(stage))
        if not forecast.fights:
            return Card([Caution(Text("⛔ {refusal}", refusal=TOO_LARGE))], COLOUR)
        if encounter:
            subject = Text("For {encounter} alone", encounter=encounter.name)
        else:
            subject = Text("From round {round}", round=forecast.stage.table.round)
        card = Card([*headline(forecast), *figures(forecast)], COLOUR, small_print=[subject], chart=chart_of(forecast))
        if encounter:
            card.buttons = [Choice(Text("Add to the fight"), BringEncounter(name=encounter.name), "main")]
        return assumptions(card, forecast)
