import pytest

from engine.registry import GAMES


async def title_of(room, word):
    text = (await room.slash("Sol", "help", topic=word)).text
    return text.splitlines()[0].removeprefix("### ")


@pytest.mark.parametrize(
    ("game", "word", "title"),
    [
        ("rivenstone", "turn", "Eruption (Rivenstone)"),
        ("rivenstone", "attack", "Consume (Rivenstone)"),
        ("riven", "actions", "Activation (RIVEN)"),
        ("riftwalker", "turn", "Actions (Rift Walker)"),
        ("fantos", "harvest", "Harvest (The Fate of Fantos)"),
        ("fantos", "Harvest (Rivenstone)", "Harvest (Rivenstone)"),
        ("rivenstone", "war", "War (The Fate of Fantos)"),
    ],
)
async def test_the_channels_game_explains_any_word_that_it_uses(room, game, word, title):
    await room.slash("Sol", "table new", game=game)
    assert await title_of(room, word) == title


@pytest.mark.parametrize("game", [None, *GAMES])
async def test_roll_log_and_end_have_topics_in_every_game(room, game):
    if game:
        await room.slash("Sol", "table new", game=game)
    words = {"roll": "Roll", "/roll": "Roll", "log": "Log", "/table log": "Log", "end": "End", "table end": "End"}
    assert {word: await title_of(room, word) for word in words} == words
    assert {"Roll", "Log", "End", "Limits"} <= set((await room.slash("Sol", "help")).labels)


async def test_topics_of_one_name_are_suggested_with_their_games(room):
    await room.refused("Sol", "help", r"Harvest \(Rivenstone\).*Harvest \(The Fate of Fantos\)", topic="harvst")
