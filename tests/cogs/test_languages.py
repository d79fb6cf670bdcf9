"""Which language each card is in, and that every language fits Discord and a phone."""

import json
import re
from pathlib import Path

import pytest

from bot import sync
from cogs.kit.drawing.emojis import DRAWINGS
from cogs.kit.present.phone import SCREEN_PIXELS
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import lay_out
from cogs.kit.wire.mentions import Mentions
from data.log.entry import Entry
from engine.base import _languages
from engine.base._languages import CODES, Catalogue, language_for
from engine.registry import GAMES
from tests.support.cards import cards_of_random_play, pixels_of, turn_messages
from tests.support.messages import assert_fits_discord, text_of
from tests.support.properties import first_is_quick
from tests.support.random_play import set_up
from tests.support.tour import Tour

OLD_SAVE = Path(__file__).parents[1] / "fixtures/format-3/fantos.json"
_FIELDS = re.compile(r"\{[^{}]*\}")
NOTHING_TO_REDO = "There is nothing to redo. Redo follows an undo, until a new action is taken."


def language_of(answer, english="More…"):
    said = "\n".join([answer.text, *answer.labels])
    return {code for code in ("en", *CODES) if language_for(code).gettext(english) in said}


async def refusal_in(room, who):
    return language_of(await room.slash(who, "redo"), NOTHING_TO_REDO)


def board_in(room):
    [board] = [card for card in room.cards() if card.is_board]
    return language_of(board, "This board keeps itself current")


async def test_with_auto_public_cards_follow_the_server_and_a_private_reply_its_reader(room):
    room.simulator.server_locale = "es-419"
    room.simulator.locales = {room.member("Uwe").id: "de", room.member("Yuki").id: "ja"}
    assert language_of(await room.slash("Uwe", "table new", game="fantos"), "Undo") == {"es"}
    assert board_in(room) == {"es"}
    assert [await refusal_in(room, who) for who in ("Uwe", "Hanna", "Yuki")] == [{"de"}, {"en"}, {"es"}]


async def test_in_a_dm_the_cards_follow_the_user(room):
    user = room.member("Uwe").user
    room.simulator.locales = {user.id: "fr"}
    result = await user.slash("table new", game="plain")
    assert language_for("fr").gettext("Undo") in json.dumps(
        [each.to_dict() for each in result.response.message.components], ensure_ascii=False
    )


@pytest.mark.parametrize("typed", ["pt-BR", "pt", "Português", "portuguese", "pt_br"])
async def test_a_tables_own_language_is_for_everyone_and_its_next_games_but_the_log_is_its_readers(room, typed):
    room.simulator.locales = {room.member("Uwe").id: "de"}
    await room.slash("Hanna", "table new", game="fantos")
    await room.slash("Hanna", "table set", setting="language", value=typed)
    assert board_in(room) == {"pt-BR"}
    await room.simulator.restart()
    assert language_of(await room.slash("Uwe", "help", topic="Limits"), "Shardkeeper is unofficial") == {"pt-BR"}
    assert await refusal_in(room, "Uwe") == {"pt-BR"}
    assert language_of(await room.slash("Uwe", "table log"), "📜 The log, newest first") == {"de"}
    assert language_of(await room.slash("Hanna", "table new", game="riven"), "Undo") == {"pt-BR"}
    await room.refused("Hanna", "table set", "pt-BR", setting="language", value="klingon")


async def test_a_game_of_an_earlier_release_stays_english_until_it_is_set(room):
    room.simulator.server_locale = "de"
    room.simulator.locales = {room.member("Manager").id: "de"}
    assert language_of(
        await room.slash("Manager", "table import", file=("old.json", OLD_SAVE.read_bytes())), "Undo"
    ) == {"en"}
    assert await refusal_in(room, "Manager") == {"en"}
    assert language_of(await room.slash("Manager", "table new", game="fantos"), "Undo") == {"de"}


async def test_a_servers_default_holds_the_language(room):
    await room.slash("Manager", "table new", game="riven")
    await room.slash("Manager", "table set", setting="language", value="fr")
    await room.slash("Manager", "table defaults")
    room.move()
    assert language_of(await room.slash("Hanna", "table new", game="riven"), "Undo") == {"fr"}


async def test_a_call_by_post_is_in_the_tables_language_whoever_tapped(room):
    room.simulator.locales = {room.member("Uwe").id: "de"}
    await room.slash("Uwe", "table new", game="plain")
    await room.slash("Hanna", "table join")
    await room.slash("Uwe", "table set", setting="pace", value="post")
    await room.tap("Uwe", "End Uwe's turn")
    assert room.called() == [("Hanna", "turn")]


async def test_the_commands_keep_their_names_and_are_registered_again_only_when_a_translation_changes(
    room, monkeypatch
):
    bot = room.simulator.bot
    registered = {each.name: each for each in await sync._fetch(bot)}
    assert {each.value for each in registered["undo"].description_localizations} == {
        "de",
        "es-ES",
        "es-419",
        "fr",
        "pt-BR",
    }
    assert not any(each.name_localizations for each in registered.values())
    synced = []
    monkeypatch.setattr(sync, "_register", lambda *_: synced.append(True) or sync.asyncio.sleep(0))
    await sync._sync(bot)
    assert not synced
    for english in ("Take back the last step", "Whose seat, if not yours", "Any other game"):
        with monkeypatch.context() as patch:
            patch.setitem(_languages._domain("de", "commands").forms, english, ("Anders",))
            await sync._sync(bot)
    assert len(synced) == 3


class Noticing(Catalogue):
    """It lists the words that it is asked for and does not have."""

    def __init__(self, code):
        super().__init__(code)
        self.missing = set()

    def gettext(self, message):
        terms, messages = (_languages._domain(self.code, each).forms for each in ("terms", "messages"))
        forms = (message, message.lower(), message.lower().replace("-", " "))
        words = "".join(filter(str.isalpha, _FIELDS.sub("", message)))
        if (
            len(words) > 1
            and message[0] != "/"
            and message not in messages
            and not any(each in terms for each in forms)
        ):
            self.missing.add(message)
        return super().gettext(message)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", first_is_quick(1, 2, 3))
def test_random_play_in_each_language_fits_discord_and_a_phone_and_misses_no_word(code, game, seed):
    language = Noticing(code)
    mentions = Mentions()
    mentions.emojis = {name: f"<:{name}:1>" for name in DRAWINGS}
    turns = [(each.view.to_components(), each.file) for each in turn_messages(game, seed, mentions, language)]
    assert [text_of(components) for components, file in turns if pixels_of(components, file) > SCREEN_PIXELS] == []
    others = (card for card, _ in cards_of_random_play(set_up(game, seed), 60) if not card.fitted)
    for components in (
        *(each for each, _ in turns),
        *(lay_out(card, CustomIds(Entry(), 1), None, language).view.to_components() for card in others),
    ):
        assert_fits_discord(components)
    assert language.missing == set()


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
async def test_a_tour_of_every_command_in_each_language_fits_discord_and_misses_no_word(room, code, game):
    room.services.languages.english = language = Noticing(code)
    await Tour(room, game, code).play(85 if game == "riftwalker" else 45)
    assert language.missing == set()


async def test_the_record_names_the_enemy_in_its_language(room):
    room.simulator.server_locale = "fr"
    await room.slash("Ada", "mission")
    await room.slash("Ada", "turn")
    await room.slash("Ada", "table end", winner="Ada")
    assert language_for("fr").gettext("Enemy") in (await room.slash("Ada", "table record")).text
