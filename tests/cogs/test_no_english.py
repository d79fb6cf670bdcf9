"""In a pseudo-language, no English of ours reaches a player, and a user's words come through as they were typed."""

import dataclasses
import io
import re

import pytest
from PIL import Image

from cogs.kit.drawing import painter
from cogs.kit.present.compose import board_card, pieces_card
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Board, Pieces
from cogs.kit.present.story import turn_card
from cogs.kit.present.translation import translated
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import lay_out
from data.log.entry import Entry
from engine.core.actions import End, Set
from engine.registry import GAMES
from tests.support.cards import cards_of_random_play, entry_of
from tests.support.messages import items_of, labels_of, text_of
from tests.support.properties import first_is_quick
from tests.support.pseudo import PSEUDO, English, disguised
from tests.support.random_play import set_up
from tests.support.tour import Tour

NAMES = ("Kn*ight_", "Tro<o>per")
# What a picture's description holds besides words.
NOT_WORDS = ("colour", "short")


def words_in(described):
    if isinstance(described, str):
        yield described
    elif isinstance(described, list | tuple):
        for each in described:
            yield from words_in(each)
    elif dataclasses.is_dataclass(described):
        yield from words_in([value for name, value in vars(described).items() if name not in NOT_WORDS])


def assert_names_are_as_typed(markdown, plain):
    assert r"Kn\*ight\_" in markdown
    assert set(re.findall(r"Kn\W*ight\W*_", re.sub(r"`[^`]*`", "", markdown))) == {r"Kn\*ight\_"}
    assert set(re.findall(r"Kn\W*ight\W*_", plain)) == {"Kn*ight_"}
    for typed in ("Hanna", "Kn*ight", r"Kn\*ight", "Zog", "Quib"):
        assert disguised(typed) not in markdown + plain


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("seed", "setting"), first_is_quick((0, "dice bot"), (1, "dice real"), (2, "foe-stats hidden"))
)
def test_no_card_refusal_or_picture_of_random_play_has_english(game, seed, setting):
    sitting = set_up(game, seed, names=NAMES)
    name, value = setting.split()
    if any(each.name == name for each in GAMES[game].settings):
        sitting.do(Set(setting=name, value=value))
    presenter, english, markdown, plain = presenter_for(game), English(), [], []

    def read(card):
        components = lay_out(card, CustomIds(Entry(), 1), None, PSEUDO).view.to_components()
        # What is folded away or on a later page is read too.
        markdown.extend([text_of(components), *translated(card.lines, PSEUDO)])
        plain.extend([*labels_of(components), *(item.get("placeholder", "") for item in items_of(components))])

    def look():
        entry = entry_of(sitting, "Hanna").seen_by(None)
        read(board_card(entry, Board()))
        read(pieces_card(entry.table, Pieces(everyone=True)))
        drawn = [draw(entry.table) for draw in (presenter.picture, presenter.battle_map, presenter.chart)]
        plain.extend(words_in(translated(drawn, PSEUDO)))

    for number, (card, _) in enumerate(cards_of_random_play(sitting, 200)):
        english.learn(sitting.table, *sitting.events)
        read(card)
        if number % 20 == 0:
            look()
    read(turn_card(entry_of(sitting.do(End(), "Manager"), "Hanna").seen_by(None), ()))
    look()
    assert english.found_in([*markdown, *plain]) == {}
    assert_names_are_as_typed("\n".join(markdown), "\n".join(plain))


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
@pytest.mark.parametrize("seed", first_is_quick(0, 1, 2))
async def test_no_command_tap_form_suggestion_picture_or_journal_has_english(room, monkeypatch, game, seed):
    drawn, blank = [], io.BytesIO()
    Image.new("1", (720, 1)).save(blank, "PNG")

    def describe(picture, language=None):
        drawn.extend(words_in(picture))
        return blank.getvalue()

    for drawing in ("draw", "draw_map", "draw_small_map", "draw_chart", "draw_bars"):
        monkeypatch.setattr(painter, drawing, describe)
    room.services.languages.english = PSEUDO
    tour = Tour(room, game, seed, names=NAMES)
    await tour.play(85 if game == "riftwalker" else 45, "real" if seed == 1 else "bot")
    english = English()
    english.learn(*tour.tables)
    said = [*(text for _, text in tour.said), *(card.text for card in room.cards())]
    assert english.found_in([*said, *drawn]) == {}
    assert drawn and any(source.startswith("file") for source, _ in tour.said)
    markdown = [text for source, text in tour.said if source.startswith(("/", "tap", "file"))]
    assert_names_are_as_typed("\n".join(markdown), "\n".join(drawn))
