"""The try-out in a real Chromium, at the size of a phone."""

import os
import re
import shutil

import pytest
from playwright.async_api import async_playwright

from bot.preview.page import served
from bot.preview.world import GUILD_ID, make_world
from bot.simulator import simulated
from engine.registry import GAMES
from tests.support.cards import pixels_of, turn_messages
from tests.support.tryout import BOARD, Phone, running

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM and os.environ.get("CI") != "true", reason="needs chromium on PATH")

FIRST_MOVES = {
    "rivenstone": "Harvest: Hanna",
    "riftwalker": "Attack with",
    "fantos": "Harvest with all",
    "riven": "Activate Kara",
    "plain": "End Hanna's turn",
}
IN_VIEW = 624


@pytest.fixture
async def phone():
    assert CHROMIUM, "CI must have chromium on PATH"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        page = await browser.new_page(viewport={"width": 390, "height": 720})
        page.set_default_timeout(60_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield Phone(page)
        await browser.close()
    assert not errors


async def assert_fits(phone, what):
    """The newest card is whole on the screen, with few controls. A pad of nine arrows is one."""
    card = phone.messages.filter(has_not_text=BOARD).last
    assert (await card.bounding_box())["height"] <= IN_VIEW, what
    labels = await card.locator(".component-button, .select-trigger").all_inner_texts()
    assert len(labels) - 8 * ("⏺️" in labels) <= 8, (what, labels)
    assert await phone.shows(card), what
    return card


@pytest.mark.long
async def test_a_fights_cards_fit_the_screen_from_a_five_foe_turn_to_its_ending(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.start("Rift Walker")
        assert await (await assert_fits(phone, "the opening")).locator(".gallery-image").count()
        await phone.tap("Move on the map")
        await assert_fits(phone, "the move card")
        for command in ("/foe forecast encounter:ritual", "/foe make difficulty:easy", "/foe add name:Cultist count:2"):
            await phone.type(command)
            await assert_fits(phone, command)
        await phone.type("/foe turn foe:Cultist move:1")
        assert "5 foes act" in await (await assert_fits(phone, "a five-foe turn")).inner_text()
        await phone.tap("Roll the rest")
        assert await (await assert_fits(phone, "its defences")).locator("img.custom-emoji").count()
        await phone.type("/foe retreat")
        await assert_fits(phone, "the fight's ending")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
async def test_the_estimate_of_a_cards_height_is_never_too_low(phone, tmp_path, game):
    async with simulated(tmp_path / "games.db", GUILD_ID, emojis=True) as simulator:
        world = make_world(simulator)
        rolled = await world.members[0].slash(world.channel, "roll", dice="d6")
        stored = simulator.env.backend.messages[world.channel.id]
        command = stored.pop(rolled.response.id)
        pictured = turn_messages(game, 1, simulator.bot.services.mentions)
        estimates = {}
        for message in [*list(pictured)[::-8], *list(turn_messages(game, 2, None))[::-8]]:
            sent = await simulator.bot.get_channel(world.channel.id).send(**message.to_send())
            # As the answer to a command, it has the tallest frame.
            stored[sent.id].type = command.type
            stored[sent.id].interaction_metadata = command.interaction_metadata
            estimates[sent.id] = pixels_of(message.view.to_components(), message.file)
        async with served(world, None) as session:
            await phone.open(session.url)
            for number, estimate in estimates.items():
                card = phone.page.locator(f'.channel-message[data-message-id="{number}"]')
                assert estimate - 120 < (await card.bounding_box())["height"] <= estimate, await card.inner_text()


@pytest.mark.long
async def test_a_command_that_is_refused_leaves_the_box_empty(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.type("/foe forecast")
        assert await phone.page.locator("#channel-composer-input").input_value() == ""


@pytest.mark.parametrize("game", ["Rivenstone", "The Fate of Fantos", "RIVEN"])
@pytest.mark.long
async def test_a_games_cards_fit_the_screen_to_its_ending(phone, tmp_path, game):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.start(game)
        for number in range(6):
            card = await assert_fits(phone, f"card {number}")
            main = card.locator(".button-style-1, .component-button").first
            await phone.tap(f"^{re.escape(await main.inner_text())}$")
        await phone.type("/table end winner:Hanna")
        await assert_fits(phone, "the ending")


@pytest.mark.long
async def test_a_tab_whose_try_out_has_stopped_points_to_the_terminal(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        assert not await phone.page.get_by_text("the terminal has its new address").is_visible()
    await phone.page.get_by_text("the terminal has its new address").wait_for()


@pytest.mark.long
async def test_each_games_first_move_is_a_tap_away_and_its_reply_is_in_view(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        for key, game in GAMES.items():
            assert await phone.shows(phone.message("Welcome to Shardkeeper"))
            await phone.start(game.label)
            move = phone.control(FIRST_MOVES[key])
            assert await phone.shows(move), key
            # With the card partly out of view, a reply that is an edit has to bring it back.
            await move.evaluate("control => control.scrollIntoView({block: 'end'})")
            reply = await phone.reply_to(phone.tap(FIRST_MOVES[key]))
            assert await phone.shows(reply), key
            await phone.reload()
            assert await phone.shows(reply), key
            await phone.games()


@pytest.mark.long
async def test_a_menu_that_leads_to_a_question_can_be_picked_from_again(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.start("Rivenstone")
        await phone.tap("Consume shards")
        assert await phone.shows(phone.message("Who uses Burst of Strength"))
        await phone.control("Consume shards").wait_for()


@pytest.mark.long
async def test_typed_commands_run_and_their_replies_are_in_view(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.type("/erupt deposit:A rolled:short 2")
        assert await phone.messages.filter(has_text="keeps itself current").count()
        assert await phone.shows(phone.message("Deposit A erupts"))

        await phone.reload()
        await phone.page.locator("#channel-timeline").evaluate("view => view.scrollTop = 0")
        await phone.type("/roster add text:Scout: follower, ingenuity 1")
        assert await phone.shows(phone.message("adds Scout"))

        await phone.type("/table log")
        log = phone.message("Only you")
        assert await phone.shows(log)
        assert re.search(r"\bnow\b|(second|minute)s? ago", await log.inner_text())

        await phone.type("/table set setting:dice vlaue:real")
        assert await phone.shows(phone.message("has no option vlaue"))
        assert "vlaue:real" in await phone.page.locator("#channel-composer-input").input_value()
        assert not await phone.message("vlaue:real").count()

        await phone.view_as("Nate")
        await phone.reload()
        assert not await phone.message("has no option").count()
        await phone.type("Good game")
        assert await phone.shows(phone.message("Nate.*Good game"))


@pytest.mark.long
async def test_a_game_outlasts_a_restart_until_a_fresh_start(phone, tmp_path):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.start("RIVEN")
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.tap("^Continue RIVEN$")
        await assert_fits(phone, "Continue")
        await phone.tap("Activate Kara")
        await phone.tap("2 dice")
        await phone.type("/table log")
        assert re.search("Kara.*adds 3", await phone.message("Only you").text_content(), re.S)
    async with running(tmp_path, "--fresh") as address:
        await phone.open(address)
        assert await phone.control("^RIVEN$").count()
        assert not await phone.control("Continue").count()
    assert [each.name for each in tmp_path.iterdir()] == [".try-out"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
async def test_the_language_switch_gives_a_game_in_german_that_fits_the_screen(phone, tmp_path, game):
    async with running(tmp_path) as address:
        await phone.open(address)
        await phone.speak("de")
        await phone.games()
        await phone.start(GAMES[game].label)
        for number in range(4):
            card = await assert_fits(phone, f"card {number}")
            assert "More…" not in await card.inner_text()
            await phone.tap(f"^{re.escape(await card.locator('.component-button').first.inner_text())}$")
            if await phone.messages.last.filter(has_text="Only you").count():
                break
        await phone.reload()
        assert await phone.page.get_by_label("Language").input_value() == "de"
