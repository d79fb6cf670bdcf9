"""What holds for every game's buttons."""

import random

import pytest

from cogs.kit.present.choices import Choice
from cogs.kit.wire import custom_ids
from cogs.kit.wire.layout import lay_out
from data.log.actions import Redo, Undo
from data.log.entry import Entry
from engine import Action, legal_actions
from engine.core.actions import Set, SetCounter
from engine.registry import GAMES
from engine.riftwalker.actions import Attack, UsePower
from tests.support.cards import cards_of_random_play, choices_of, may_use
from tests.support.messages import assert_fits_discord, height_of, is_of_members, items_of, text_of
from tests.support.properties import first_is_quick
from tests.support.random_play import ROSTERS, set_up


@pytest.fixture
async def eruption(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Nate", "table join")
    return (await room.slash("Hanna", "erupt", deposit="A", rolled="short 3")).cards[0]


async def shards(room):
    return [player.shards for player in (await room.table()).players]


async def test_a_double_tap_counts_once_and_two_players_taps_both_count(room, eruption):
    for who in ("Hanna", "Hanna", "Nate", "Nate"):
        assert (await room.resend(who, eruption, f"Harvest: {who}, Ingenuity 1")).cards[0].id == eruption.id
    assert await shards(room) == [1, 1]
    await room.tap("Hanna", "Harvest: Hanna, Ingenuity 1")
    assert await shards(room) == [2, 1]


@pytest.mark.parametrize("label", ["Erupt B", "Undo"])
async def test_two_players_tapping_the_same_choice_count_once(room, eruption, label):
    await room.tap("Nate", label, eruption)
    after, cards = await room.table(), [card.text for card in room.cards("Nate")]
    await room.resend("Hanna", eruption, label)
    assert (await room.table(), [card.text for card in room.cards("Nate")]) == (after, cards)


async def test_two_players_starting_a_new_round_from_their_own_more_cards_count_once(room, eruption):
    panels = {who: (await room.tap(who, "More", eruption)).cards[0] for who in ("Hanna", "Nate")}
    await room.tap("Hanna", "Start a new round", panels["Hanna"])
    after, cards = await room.table(), [card.text for card in room.cards()]
    await room.tap("Nate", "Start a new round", panels["Nate"])
    assert (after.round, await room.table(), [card.text for card in room.cards()]) == (2, after, cards)


async def test_a_button_lasts_as_long_as_what_it_belongs_to(room, eruption):
    await room.slash("Hanna", "adjust", stat="vigor", by=-1)
    late = await room.resend("Hanna", eruption, "Undo")
    assert late.private
    assert "Nothing changed" in late.text
    assert "Erupt B for Nate" in late.labels, "it brings up the current card"
    await room.resend("Hanna", eruption, "Harvest: Hanna, Ingenuity 1")
    await room.slash("Nate", "erupt", deposit="B")
    assert "eruption is over" in (await room.resend("Nate", eruption, "Harvest: Nate, Ingenuity 1")).text
    assert await shards(room) == [1, 0]


@pytest.mark.parametrize("replaced_meanwhile", [False, True])
async def test_an_undone_eruptions_button_does_not_reach_the_next_eruption(room, eruption, replaced_meanwhile):
    await room.slash("Hanna", "undo")
    if replaced_meanwhile:
        await room.slash("Hanna", "table new", game="riven")
        await room.slash("Hanna", "undo")
    await room.slash("Hanna", "erupt", deposit="B", rolled="short 3")
    await room.resend("Hanna", eruption, "Harvest: Hanna, Ingenuity 1")
    assert await shards(room) == [0, 0]


async def test_a_guests_seat_that_a_crowded_card_leaves_off_is_reached_from_more(room):
    await room.slash("Hanna", "table new", game="fantos")
    await room.slash("Hanna", "roster add", text=ROSTERS["fantos"].format("Knight", "Trooper"))
    assert "Seat a guest…" not in (await room.slash("Nate", "table join")).labels
    for label in ("More", "seats…"):
        await room.tap("Hanna", label)
    await room.fill("Hanna", await room.tap("Hanna", "Seat a guest"), "Gus")
    assert [player.name for player in (await room.table()).players] == ["Hanna", "Nate", "Gus"]


async def test_a_spectator_can_look_but_not_tap(room, eruption):
    assert "seats are taken" in (await room.tap("Passerby", "Harvest: Hanna, Ingenuity 1")).text
    assert "Hanna" in (await room.slash("Passerby", "table show")).text
    assert await shards(room) == [0, 0]


@pytest.mark.parametrize("taps", [60, pytest.param(150, marks=pytest.mark.long)])
@pytest.mark.parametrize("dice", ["bot", "real"])
@pytest.mark.parametrize("game", first_is_quick(*GAMES))
async def test_random_taps_are_all_answered_and_can_all_be_undone(room, game, dice, taps):
    chance = random.Random(f"{game} {dice}")
    await room.slash("Hanna", "table new", game=game)
    await room.slash("Hanna", "table set", setting="dice", value=dice)
    if game == "fantos":
        await room.slash("Hanna", "table set", setting="seats", value="2")
    for who in ("Hanna", "Nate"):
        await room.slash(who, "roster add", text=ROSTERS[game].format("Knight", "Trooper"))
    start, who = await room.services.store.head(room.channel.id), "Hanna"
    for _ in range(taps):
        head = await room.services.store.head(room.channel.id)
        if not room.newest(who).private or chance.random() < 0.2:
            who = chance.choice(["Hanna"] * 4 + ["Nate"] * 3 + ["Passerby"])
        card = (
            room.newest(who)
            if chance.random() < 0.85
            else chance.choice([each for each in room.cards(who) if each.labels])
        )
        # A refused form leads only to itself, so a player soon gives up on it.
        if card.labels == ["Edit what I typed"] and chance.random() < 0.7:
            card = room.newest(None)
        item = chance.choice(items_of(card.rows))
        entries = chance.sample(item["options"], chance.randint(1, item["max_values"])) if "options" in item else []
        if item.get("label") == "Undo" and head.origin == start.origin:
            continue
        values = [room.member("Passerby")] if is_of_members(item) else [entry["value"] for entry in entries]
        answer = await room.press(who, card, item["custom_id"], values)
        if answer.form:
            await room.fill(who, answer, chance.choice(["2", "short 2", "Bob", "-5", "1 2 3"]))
    assert head.seq > start.seq + taps // 15
    while (await room.services.store.head(room.channel.id)).origin != start.origin:
        assert not (await room.slash("Manager", "undo")).private
    assert await room.table() == start.table


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", first_is_quick(*range(3)))
async def test_every_card_of_a_random_game_fits_discord_and_its_buttons_read_back(game, seed):
    players = ["Hanna", "Nate"] + ["Ω" * 32] * (game in ("fantos", "riftwalker"))
    for card, _ in cards_of_random_play(set_up(game, seed, players, ("K" + "*" * 39, "🐉" * 38)), 200):
        ids = custom_ids.CustomIds(Entry(), 1)
        card.buttons.append(Choice("Redo", Redo()))
        message = lay_out(card, ids)
        assert_fits_discord(message.view.to_components())
        for choice in card.buttons:
            token = ids.write(choice)
            assert custom_ids.read(ids.overflow.get(custom_ids.overflow_key(token), token)).choice.does == choice.does


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", first_is_quick(*range(3)))
def test_every_action_on_a_card_is_one_of_the_legal_actions(game, seed):
    sitting, checked = set_up(game, seed), 0
    for card, is_question in cards_of_random_play(sitting, 200):
        legal = [Undo(), *legal_actions(sitting.table)]
        for choice in [] if is_question else choices_of(card):
            if isinstance(action := choice.does, Attack) and action.foe is None:
                # It asks for the foe, and the legal attacks are listed by foe.
                attacks = [each.but(walker=action.walker) for each in legal if isinstance(each, Attack)]
                assert attacks
                assert all(any(may_use(sitting.table, who, each) for who in sitting.players) for each in attacks)
            elif choice.asks:
                continue
            elif isinstance(action, Set | SetCounter | UsePower) and action not in legal:
                # It opens a question, or changes a setting.
                assert any(may_use(sitting.table, who, action) for who in (*sitting.players, "Manager")), action
            elif isinstance(action, Action):
                # A War's menu asks for the odds first.
                assert (action.but(weigh=False) if "weigh" in vars(action) else action) in legal
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("seed", "pace"), first_is_quick((0, "live"), (1, "post"), (4, "live"), (23, "post")))
async def test_every_turns_card_of_a_random_game_fits_a_phone(game, seed, pace):
    sitting = set_up(game, seed).do(Set(setting="pace", value=pace))
    turn_cards = [card for card, _ in cards_of_random_play(sitting, 200) if card.fitted]
    assert len(turn_cards) > 30
    for card in turn_cards:
        components = lay_out(card, custom_ids.CustomIds(Entry(), 1)).view.to_components()
        assert height_of(components) <= 560, text_of(components)
