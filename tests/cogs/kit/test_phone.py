"""How tall a card is thought to be. tests/browser/test_try_out.py holds these figures against Chromium."""

import pytest

from cogs.kit.drawing.emojis import DRAWINGS
from cogs.kit.present.blocks import Result
from cogs.kit.present.choices import Choice
from cogs.kit.present.phone import SCREEN_PIXELS, _margin_pixels, _pixels_of, text_lines, text_pixels, wrapped_lines
from cogs.kit.present.screens import More
from cogs.kit.wire.mentions import Mentions
from engine.registry import GAMES
from tests.support.cards import pixels_of, turn_messages
from tests.support.messages import text_of
from tests.support.properties import first_is_quick


@pytest.mark.parametrize(
    ("line", "pixels"),
    [
        ("a", 22),
        ("-# a", 19.25),
        ("### a", 26),
        ("- a", 26),
        ("a\n\nb", 48),
        ("a <:d6_1:1>", 23),
        ("-# a <:d6_1:1>", 21.25),
    ],
)
def test_each_sort_of_line_has_its_height(line, pixels):
    assert text_pixels(line) == pixels


@pytest.mark.parametrize(("look", "most"), [("{}", 26), ("**{}**", 25), ("### {}", 25), ("> {}", 25), ("`{}`", 29)])
def test_a_line_holds_so_many_letters_and_no_more(look, most):
    assert text_lines(look.format("n" * most)) == 1
    assert text_lines(look.format("n" * (most - 1) + " nn")) == 2


@pytest.mark.parametrize(
    ("lines", "pixels"),
    [(["### a", "b"], 0), (["-# a", "### b"], 8), (["> a", "> b"], 8), (["> a", "b", "> c"], 16), (["- a\n- b"], 8)],
)
def test_a_quote_a_list_and_a_later_heading_have_margins(lines, pixels):
    assert _margin_pixels(lines) == pixels


@pytest.mark.parametrize(("quoted", "pixels"), [(False, 86), (True, 94)])
def test_a_lines_button_stands_under_it(quoted, pixels):
    assert text_pixels(Result("a", quoted=quoted, beside=Choice("Burn", More()))) == pixels


def test_a_label_that_is_wider_than_the_column_takes_a_second_line():
    assert [wrapped_lines(["n" * letters]) for letters in (31, 32)] == [1, 2]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", first_is_quick(1, 0, 2, 3, 4, 5))
def test_no_turns_card_in_random_play_is_taller_than_the_screen(game, seed):
    mentions = Mentions()
    mentions.emojis = {name: f"<:{name}:1>" for name in DRAWINGS} if seed % 3 else {}
    sent = [(each.view.to_components(), each.file) for each in turn_messages(game, seed, mentions)]
    assert len(sent) > 30
    assert [text_of(components) for components, file in sent if pixels_of(components, file) > SCREEN_PIXELS] == []


@pytest.mark.parametrize("shards", [7, 10, 987_654_321_987])
def test_a_whole_text_is_as_tall_as_its_lines_whatever_its_numbers(shards):
    lines = ["### Deposit A erupts", "", f"> **Hanna** 💎 **{shards}** · vigor 7\n> Round 12", "-# <:d6_3:123456> +1"]
    assert _pixels_of(lines) == sum(map(text_pixels, lines)) + _margin_pixels(lines)
