"""What becomes of each role when room is short. A reader is followed through a card's own buttons."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.kit.present.blocks import Aside, Caution, Detail, Result, Status, Story, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import bold, dotted
from cogs.kit.present.phone import SCREEN_PIXELS
from cogs.kit.present.screens import More, Pages, Recap
from cogs.kit.wire import custom_ids
from cogs.kit.wire.layout import lay_out
from data.log.actions import Undo
from data.log.entry import Entry
from tests.support.cards import pixels_of
from tests.support.messages import assert_fits_discord, height_of, items_of, labels_of, text_of

# With the frame and no controls, a phone has room for this many short lines.
ROOM = 23


def turn_card(*blocks, **more):
    return Card([*blocks], again=Recap(seq=1), fitted=Recap(seq=1, fitted=True), **more)


def lines(role, count):
    return [role(f"{role.__name__}{number}") for number in range(count)]


def pages_of(card):
    """Turn the pages. Drawn again, a card has neither its story nor the notes of its first sending."""
    while True:
        ids = custom_ids.CustomIds(Entry(), 1, can_store=True)
        components = lay_out(card, ids).view.to_components()
        assert_fits_discord(components)
        yield components
        tokens = [item["custom_id"] for item in items_of(components) if item.get("label", "").startswith("Read page")]
        if not tokens:
            return
        stored = ids.overflow.get(custom_ids.overflow_key(tokens[0]))
        screen = (custom_ids.read_stored(tokens[0], stored) if stored else custom_ids.read(tokens[0])).choice.does
        if isinstance(screen, Pages):
            card = Card([], again=screen)
        else:
            card = replace(card, lines=[each for each in card.lines if not isinstance(each, Story)], notes=[])
            card = replace(card, fitted=screen) if screen.fitted else replace(card, again=screen)


def first_page(card):
    return text_of(next(pages_of(card))).splitlines()


def test_a_card_that_just_fits_is_left_whole_and_one_line_more_costs_the_oldest_step_but_one():
    card = turn_card(*lines(Story, 8), *lines(Detail, ROOM - 7))
    assert first_page(card) == card.lines
    card.lines.append(Result("more"))
    assert first_page(card) == [each for each in card.lines if each != "-# Story1"]


def test_asides_fold_before_details_and_both_before_a_status_moves():
    card = turn_card(*lines(Status, 18), *lines(Aside, 4), *lines(Detail, 4))
    assert first_page(card) == [*lines(Status, 18), *lines(Detail, 4)]
    assert labels_of(next(pages_of(card))) == ["Show all"]
    card.lines.append(Result("more"))
    assert first_page(card) == [*lines(Status, 18), *lines(Detail, 3), "more"]
    assert labels_of(next(pages_of(card))) == ["Show all"]


@pytest.mark.parametrize(("count", "gives_way"), [(1, False), (2, True)])
def test_on_a_card_with_one_page_nothing_gives_way_to_a_button_that_takes_as_much_room(count, gives_way):
    card = Card([*lines(Result, ROOM), *lines(Detail, count)], again=Recap(seq=1), foldable=[ROOM])
    assert (first_page(card) != card.lines) == gives_way
    assert bool(labels_of(next(pages_of(card)))) == gives_way


@pytest.mark.parametrize("role", [Result, Detail, Status])
def test_a_turns_card_that_is_one_line_too_tall_runs_on_to_a_second_page(role):
    assert first_page(turn_card(*lines(Result, ROOM))) == lines(Result, ROOM)
    card = turn_card(*lines(Result, ROOM), role("last"))
    first, second = (text_of(page).splitlines() for page in pages_of(card))
    assert first == [*card.lines[:21], "-# Page 1 of 2"]
    assert second == [*card.lines[21:], "-# Page 2 of 2"]


def test_results_run_on_from_their_end_and_a_warning_a_button_and_whose_turn_it_is_stay():
    burn = Result("failed", beside=Choice("Burn", Undo()))
    card = turn_card(Title("Roll"), *lines(Result, 30), burn, Caution("left out"), Result("your turn", quoted=True))
    first, second = pages_of(card)
    staying = ["failed", "left out", "> your turn", "-# Page 1 of 2"]
    assert text_of(first).splitlines() == ["### Roll", *lines(Result, 13), *staying]
    assert labels_of(first) == ["Burn", "Read page 2"]
    assert text_of(second).splitlines() == ["### Roll", *lines(Result, 30)[13:], "-# Page 2 of 2"]


def test_a_line_that_runs_on_leaves_its_button_on_the_first_page():
    burns = [Result(f"roll{each}", "failed", beside=Choice(f"Burn{each}", More(subject=each))) for each in range(5)]
    first, second = pages_of(turn_card(*burns))
    assert labels_of(first) == ["Burn0", "Burn1", "Burn2", "Burn3", "Burn4", "Read page 2"]
    assert re.findall(r"roll\d", text_of(second)) == ["roll3", "roll4"]


def test_a_heading_runs_on_with_the_last_line_under_it():
    foe = Result("Cultist")
    first, second = pages_of(turn_card(*lines(Result, 20), foe, Result("a", "b", "c", under=foe)))
    assert "Cultist" not in text_of(first)
    assert text_of(second).startswith("Cultist\na")


@pytest.mark.parametrize("role", [Title, Result, Caution])
def test_one_text_that_is_taller_than_the_screen_starts_on_the_first_page(role):
    words = [f"word{number}" for number in range(150)]
    card = turn_card(role(" ".join(words)))
    first, second = (re.findall(r"word\d+", text_of(page)) for page in pages_of(card))
    assert first == words[: len(first)] and 30 < len(first) < 90
    assert second[len(first) - len(words) :] == words[len(first) :]
    assert pixels_of(next(pages_of(card))) <= SCREEN_PIXELS


def test_statuses_move_whole_to_a_second_page_that_cannot_be_played_from():
    statuses = [Status(f"name{number}", f"pools{number}") for number in range(20)]
    card = turn_card(Title("Fight"), *statuses, Result("lost"), Caution("left out"), buttons=[Choice("Undo", Undo())])
    first, second = pages_of(card)
    assert height_of(first) <= 560
    assert re.search(r"name8\npools8\nlost\nleft out\n-# Page 1 of 2$", text_of(first))
    assert text_of(second).startswith("### Fight\nname9\npools9")
    assert (labels_of(first), labels_of(second)) == (["Undo", "Read page 2"], [])


def test_buttons_become_a_menu_before_a_status_moves():
    group = Group("Pick", [Choice("x" * 30, More(subject=number)) for number in range(5)])
    [page] = pages_of(turn_card(*lines(Status, 21), groups=[group]))
    assert [item.get("placeholder") for item in items_of(page)] == ["Pick"]


def test_a_heading_is_not_left_at_the_foot_of_a_page():
    card = Card([Result("x" * 3_250), Title("Foes"), Status("y" * 100)], again=Recap())
    assert [text_of(page)[:8] for page in pages_of(card)] == ["x" * 8, "### Foes"]


@st.composite
def cards(draw):
    """Every word is different, so that each can be looked for."""
    sizes = st.lists(st.sampled_from([1, 1, 1, 2, 8, 40]), min_size=1, max_size=3)
    shapes = st.tuples(st.sampled_from([Result, Caution, Status, Status, Detail, Aside]), sizes)
    drawn = draw(st.lists(shapes, min_size=1, max_size=12)) * draw(st.sampled_from([1, 1, 3, 10]))
    drawn += draw(st.lists(st.tuples(st.sampled_from([Result, Caution]), st.just([600])), max_size=1))
    look = draw(st.sampled_from([str, bold]))
    words = (f"w{number}w" for number in range(10**6))
    blocks = [role(*(dotted(*(look(next(words)) for _ in range(size))) for size in shape)) for role, shape in drawn]
    card = Card(
        [*lines(Story, draw(st.integers(0, 5))), Title(next(words)), *blocks],
        buttons=[Choice("x" * 20, More(subject=number)) for number in range(draw(st.integers(0, 8)))],
        notes=[Caution(next(words)) for _ in range(draw(st.integers(0, 2)))],
    )
    sort = draw(st.sampled_from(["turn", "view", "once"]))
    if sort != "turn":
        card.lines = [each for each in card.lines if not isinstance(each, Story)]
    card.again = None if sort == "once" else Recap(seq=1)
    card.fitted = Recap(seq=1, fitted=True) if sort == "turn" else None
    return card


@settings(max_examples=120)
@given(cards())
def test_on_any_card_every_result_warning_and_status_is_on_some_page_and_no_status_is_parted(card):
    pages = [set(re.findall(r"w\d+w", text_of(page))) for page in pages_of(card)]
    shown = set().union(*pages)
    for block in (*card.lines, *card.notes):
        words = set(re.findall(r"w\d+w", block))
        if isinstance(block, Title | Result | Caution):
            assert words <= shown
        elif isinstance(block, Status):
            assert any(words <= page for page in pages)


@settings(max_examples=120)
@given(cards().filter(lambda card: card.fitted))
def test_whatever_a_turns_card_holds_its_first_page_fits_the_screen(card):
    assert pixels_of(next(pages_of(card))) <= SCREEN_PIXELS


@given(st.integers(0, 400), st.integers(0, 60))
@settings(max_examples=25)
def test_a_warning_is_on_the_posted_page_however_much_comes_before_it(results, statuses):
    card = turn_card(Title("Roster"), *lines(Result, results), *lines(Status, statuses), Caution("left out"))
    assert "left out" in first_page(card)
