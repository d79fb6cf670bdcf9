"""What the shared commands and the runtime say goes through the language, and users' words do not."""

import re

import pytest

from engine.base.wording import Language


class Shouting(Language):
    """Our words in capitals, so that a lower-case word was either a user's or never translated."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|[a-z]", lambda found: found[0] if len(found[0]) > 1 else found[0].upper(), message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def english_in(text):
    """Users here are called in capitals. A game's title, an address and a mention are never translated."""
    return re.findall(r"[a-z]{2,}", re.sub(r"Rivenstone|\(https:.*?\)|<.*?>", "", text))


@pytest.fixture
async def game(room):
    room.services.languages.english = Shouting()
    await room.slash("ANN", "table new", game="rivenstone")
    await room.slash("BOB", "table join")
    return room


@pytest.mark.parametrize(
    "command", ["table log", "table catch-up", "table list", "table luck", "table forget", "table nudge", "roster list"]
)
async def test_a_shared_screen_has_no_english(game, command):
    answer = await game.slash("ANN", command)
    assert english_in(" ".join([answer.text, *answer.labels])) == []


async def test_the_pinned_board_a_record_a_call_and_the_journal_are_translated(game):
    await game.slash("ANN", "table set", setting="pace", value="post")
    await game.slash("ANN", "turn")
    said = "\n".join([*(card.text for card in game.cards()), *(each.content for each in game.channel.history())])
    for phrase in ("THIS BOARD KEEPS ITSELF CURRENT", "A NEW GAME OF Rivenstone", "IS WAITING FOR YOUR TURN"):
        assert phrase in said
    journal = (await (await game.slash("ANN", "table export", format="md")).file()).decode()
    for phrase in ("UNDONE STEPS ARE LEFT OUT", "- **BOB** TAKES A SEAT", "  - BY BOB", "## AS IT STANDS"):
        assert phrase in journal


async def test_a_suggestion_is_shown_translated_and_sent_in_english(game):
    choices = await game.member("ANN").autocomplete(game.channel, "help", "topic", "real d")
    assert [(each["name"], each["value"]) for each in choices] == [("REAL DICE", "Real dice")]
