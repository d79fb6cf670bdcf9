"""Nothing saved is lost to a near name, or to saving over it."""

import pytest

HAG = "Bog Hag|E 9 W 9|1-6 Claws: check speed; damage 1"


@pytest.fixture
async def saved(room):
    await room.slash("Una", "roster add", text="Scout: follower")
    await room.slash("Una", "roster save", name="Warband winter")
    room.move()
    await room.slash("Una", "foe define", text=HAG)
    await room.slash("Una", "foe add", name="Bog Hag")
    await room.slash("Una", "foe save", name="Swamp fight")
    return room


@pytest.mark.parametrize(
    ("command", "options", "prefix", "name"),
    [
        ("roster delete", {}, "Warband", "Warband winter"),
        ("foe delete", {}, "Bog", "Bog Hag"),
        ("foe delete", {"encounter": True}, "Swamp", "Swamp fight"),
    ],
)
async def test_deleting_takes_an_exact_name(saved, command, options, prefix, name):
    await saved.refused("Una", command, f"Did you mean {name}.*exact name", name=prefix, **options)
    assert "is deleted" in (await saved.slash("Una", command, name=name.upper(), **options)).text


async def test_a_roster_that_was_saved_over_comes_back_even_after_a_second_time_and_a_restart(saved):
    saved.move()
    offers = []
    for piece in ("Knight", "Digger"):
        await saved.slash("Una", "roster add", text=f"{piece}: legend")
        offers.append(await saved.slash("Una", "roster save", name="warband WINTER"))
    assert "replaced your earlier roster" in offers[0].text
    await saved.simulator.restart()
    restored = await saved.tap("Una", "old one back", offers[0].cards[0])
    assert "put back **Warband winter**" in restored.text
    assert "1 piece" in (await saved.slash("Una", "roster list")).text
    await saved.tap("Una", "Swap again", restored.cards[0])
    assert "2 pieces" in (await saved.slash("Una", "roster list")).text


async def test_another_games_roster_is_replaced_only_after_a_question(saved):
    await saved.slash("Una", "roster add", text="Priest: might 6, speed 5, mind 8, social 7")
    question = await saved.slash("Una", "roster save", name="Warband winter")
    assert "your roster for Rivenstone" in question.text
    assert "Rivenstone" in (await saved.slash("Una", "roster list")).text
    assert (await saved.tap("Una", "Replace it", question.cards[0])).labels == ["Bring the old one back"]
    assert "Rift Walker" in (await saved.slash("Una", "roster list")).text


async def test_a_foe_and_an_encounter_that_were_saved_over_come_back(saved):
    assert "old one" not in str((await saved.slash("Una", "foe define", text=HAG)).labels), "nothing was lost"
    assert (
        "replaced your earlier **Bog Hag**" in (await saved.slash("Una", "foe define", text=HAG.replace("9", "4"))).text
    )
    await saved.tap("Una", "old one back")
    await saved.slash("Una", "foe add", name="Cultist")
    assert "replaced your earlier encounter" in (await saved.slash("Una", "foe save", name="Swamp fight")).text
    await saved.tap("Una", "old one back")
    listing = (await saved.slash("Una", "foe list")).text
    assert ("E 9 W 9" in listing, "1 Bog Hag" in listing, "Cultist" in listing) == (True, True, False)


async def test_the_old_foes_come_back_after_turning_pages_and_another_users_forgetting(room):
    def foes(endurance):
        moves = f"1-3 Claws: check speed; damage 2d6; note {'royal ' * 30}\n4-6 Bite: check might; damage d6"
        return "\n\n".join(f"Beast {letter}\nE {endurance} W 3 T 1\n{moves}" for letter in "ABCDEFGHIJKLMNOPQRST")

    await room.slash("Ann", "table new", game="riftwalker")
    await room.slash("Al", "table join")
    for endurance in (5, 9):
        await room.slash("Ann", "foe define", file=("foes.txt", foes(endurance).encode()))
    await room.tap("Ann", "Read page 2")
    card = (await room.tap("Ann", "Back to page 1")).cards[0]
    await room.slash("Al", "forget-me")
    await room.tap("Al", "Delete what is mine")
    assert "put back all 20" in (await room.tap("Ann", "Bring the 20 old ones back", card)).text
    assert "E 5" in (await room.slash("Ann", "foe show", name="Beast A")).text
