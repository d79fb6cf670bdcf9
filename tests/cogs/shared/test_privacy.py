"""Deleting a channel's games, and a user's name."""

import re
import zlib

import pytest
from sqlalchemy import select

from data.db.schema import METADATA


@pytest.fixture
async def game(room):
    await room.slash("Ann", "table new", game="fantos")
    await room.slash("Bob", "table join")
    await room.slash("Ann", "harvest", with_="2, 2", rolled="1 2")
    return room


async def everything_stored(room):
    parts = []
    for table in METADATA.sorted_tables:
        for row in await room.services.store.database.read(select(table)):
            parts += [zlib.decompress(cell).decode() if isinstance(cell, bytes) else str(cell) for cell in row]
    return "\n".join(parts)


async def test_a_lone_player_deletes_their_games_after_one_question(room):
    await room.slash("Sol", "erupt", deposit="A")
    await room.refused("Sol", "table forget", "cannot be undone")
    assert (await room.tap("Sol", "Delete it all")).private
    assert not any(card.is_board for card in room.cards())
    assert await everything_stored(room) == ""


@pytest.mark.parametrize("way_in", ["a free seat", "a new game"])
async def test_a_stranger_cannot_delete_a_groups_games(game, way_in):
    await game.refused("Eve", "table forget", "Only those who have played")
    if way_in == "a new game":
        await game.slash("Ann", "table end")
    await (game.slash("Eve", "table new", game="riven") if way_in == "a new game" else game.slash("Eve", "table join"))
    assert (await game.refused("Eve", "table forget", "agreement of everyone else")).labels == ["Ask them"]
    await game.tap("Eve", "Ask them")
    await game.tap("Eve", "I agree")
    assert await game.table()


async def test_it_is_deleted_in_public_once_everyone_has_agreed(game):
    await game.slash("Cy", "table join")
    await game.slash("Ann", "table forget")
    question = await game.tap("Ann", "Ask them")
    assert re.search(r"Agreed: \*\*Ann\*\*\nStill to agree: \*\*Bob\*\* and \*\*Cy", question.text)
    assert "for those who have played" in (await game.tap("Eve", "I agree")).text
    assert "Still to agree: **Cy**" in (await game.tap("Bob", "I agree")).text
    done = await game.tap("Cy", "I agree")
    assert (done.private, done.cards[0].id, "are deleted" in done.text) == (False, question.cards[0].id, True)
    assert await everything_stored(game) == ""


async def test_asking_never_deletes_even_when_the_others_have_agreed(game):
    early = (await game.slash("Bob", "table forget")).cards[0]
    await game.slash("Ann", "table forget")
    await game.tap("Ann", "Ask them")
    assert (await game.tap("Bob", "Ask them", early)).labels == ["Delete it all"]
    await game.refused("Bob", "table forget", "Everyone else has agreed")
    assert await game.table()
    assert not (await game.tap("Bob", "Delete it all")).private
    assert await everything_stored(game) == ""


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_a_forgotten_gms_secrets_go_to_no_guest_and_the_refusal_says_what_works(room, leaves_first):
    await room.slash("Gwen", "table new", game="riftwalker")
    await room.slash("Gwen", "table set", setting="foe-stats", value="hidden")
    await room.slash("Gwen", "foe add", name="Elder Beast")
    await (room.slash("Gwen", "table leave") if leaves_first else room.slash("Eve", "table join"))
    await room.slash("Manager", "clock", name="Flood", rounds=3)
    await room.refused("Gwen", "forget-me", "Hand it over")
    await room.tap("Gwen", "Delete what is mine")
    await room.slash("Eve", "table join", name="Former player")
    await room.refused("Eve", "table export", "only the GM")
    await room.refused("Eve", "foe turn", "manager can name another")
    await room.slash("Manager", "gm", player="Eve")
    assert not (await room.slash("Eve", "foe turn")).private


async def test_playing_on_voids_an_agreement(game):
    await game.slash("Ann", "table forget")
    question = (await game.tap("Ann", "Ask them")).cards[0]
    await game.slash("Ann", "turn")
    assert "nothing is deleted" in (await game.tap("Bob", "I agree", question)).text
    await game.slash("Bob", "table forget")
    assert "Still to agree: **Ann**" in (await game.tap("Bob", "Ask them")).text


async def test_a_confirmation_from_before_someone_else_played_deletes_nothing(room):
    await room.slash("Ann", "table new", game="fantos")
    question = (await room.slash("Ann", "table forget")).cards[0]
    await room.slash("Bob", "table join")
    assert (await room.tap("Ann", "Delete it all", question)).labels == ["Ask them"]


async def test_a_manager_deletes_alone_and_it_is_announced(game):
    await game.slash("Manager", "table forget")
    done = await game.tap("Manager", "Delete it all")
    assert (done.private, await game.table()) == (False, None)
    assert "**Manager** has deleted" in done.text


PLAY = {
    "fantos": [
        ("Zebedee", "war", {"with_": "3"}),
        ("Ann", "defend", {}),
        ("Ann", "adjust", {"stat": "shards", "target": "Zebedee", "to": 4}),
    ],
    "rivenstone": [
        ("Ann", "erupt", {}),
        ("Ann", "erupt", {"deposit": "A"}),
        ("Ann", "erupt", {"deposit": "B"}),
        ("Zebedee", "harvest", {"ingenuity": 2}),
    ],
    "riven": [("Zebedee", "activate", {"dice": 1, "mettle": 3}), ("Zebedee", "test", {"bonus": 1})],
    "riftwalker": [("Ann", "gm", {"player": "Zebedee"}), ("Zebedee", "foe add", {"name": "Cultist"})],
}


@pytest.mark.parametrize("key", PLAY)
async def test_forget_me_takes_a_user_out_of_a_shared_table_which_plays_on(room, key):
    await room.slash("Ann", "table new", game=key)
    await room.slash("Zebedee", "table join")
    for who, command, options in PLAY[key]:
        await room.slash(who, command, **options)
    for who, command in (("Zebedee", "undo"), ("Zebedee", "table leave"), ("Zebedee", "undo")):
        await room.slash(who, command)
    shared, before = room.channel, await room.sheet("Ann")
    save = await (await room.slash("Ann", "table export")).file()
    room.move()
    await room.slash("Ann", "table import", file=("s.json", save))
    room.move()
    await room.slash("Zebedee", "roster add", text="Scout: follower")
    await room.slash("Zebedee", "roster save", name="Mine")

    await room.slash("Zebedee", "forget-me")
    assert re.search("1 table of your own.*2 shared tables", (await room.tap("Zebedee", "Delete what")).text, re.S)
    stored = await everything_stored(room)
    assert ("Ann" in stored, "Zebedee" in stored, str(room.member("Zebedee").id) in stored) == (True, False, False)
    room.channel = shared
    assert "Zebedee" not in room.board.text
    assert str(await room.sheet("Ann")) == str(before).replace("Zebedee", "Former player")
    assert "by Former player" in (await room.slash("Ann", "table log")).text
    for command, options in (("round", {}), ("table leave", {"name": "Former"}), *[("undo", {})] * 3):
        assert not (await room.slash("Ann", command, **options)).private
    assert (await room.slash("Ann", "table forget")).labels == ["Delete it all"]


async def test_forget_me_leaves_a_namesake_and_words_that_match_the_name(room):
    await room.slash("A", "table new", game="rivenstone")
    room.members["other"] = room.simulator.member("A")
    await room.slash("other", "erupt", deposit="A", rolled="short 1")
    await room.slash("other", "forget-me")
    await room.tap("other", "Delete what")
    table = await room.table()
    assert ([each.name for each in table.players], table.eruption.deposit) == (["A", "Former player"], "A")
    assert "Deposit A erupts" in (await room.slash("A", "table log")).text


async def test_forget_me_reaches_the_owner_that_is_named_beside_a_namesake(room):
    await room.slash("Zebedee", "table new", game="riven")
    for who in ("Zebedee", "Ann"):
        await room.slash(who, "roster add", text="Kara: mettle 3+")
    await room.slash("Zebedee", "activate", model="Kara", dice=1, rolled="6")
    await room.slash("Zebedee", "test", model="Kara", attribute="might")
    await room.slash("Zebedee", "adjust", stat="momentum", target="Kara", to=2)
    await room.slash("Zebedee", "forget-me")
    await room.tap("Zebedee", "Delete what is mine")
    assert "Zebedee" not in await everything_stored(room)


async def test_of_a_users_random_table_a_shared_game_keeps_only_the_line_that_was_rolled(game):
    await game.slash("Bob", "random define", text="Omen | 1 a cracked bell | 2 a white hare")
    await game.slash("Bob", "random define", text="Weather | 1 Drizzle | 2 Fog and [[Omen]] | 3 Hail")
    await game.slash("Bob", "random roll", name="Weather", rolled="2 1")
    await game.slash("Bob", "forget-me")
    await game.tap("Bob", "Delete")
    kept = await everything_stored(game)
    assert "Weather" in kept and "Fog and a cracked bell" in kept
    assert not re.search("Bob|Drizzle|Hail|Omen|white hare", kept)
