"""The cards of a game that is played straight on the engine."""

import functools
from dataclasses import replace

from cogs.kit.drawing.chart import draw_chart
from cogs.kit.drawing.small_map import draw_small_map
from cogs.kit.present import phone
from cogs.kit.present.blocks import Line
from cogs.kit.present.cards import File
from cogs.kit.present.choices import Multi
from cogs.kit.present.compose import more_card, refusal_card
from cogs.kit.present.screens import More
from cogs.kit.present.story import step_of, turn_card
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.layout import lay_out
from data.log.entry import Entry, Snapshot
from engine import view_for
from engine.base.errors import Question, RuleError
from engine.base.wording import ENGLISH
from engine.core.actions import End
from engine.reducer import apply
from tests.support.messages import parts_of, text_of
from tests.support.random_play import play_at_random, set_up
from tests.support.sitting import actor

LONG_NAMES = (("Wolfgang Amadeus", "Mia"), ("Iron Guard Weldmonger", "Line Trooper"))
_small_map = functools.lru_cache(maxsize=8)(draw_small_map)


def entry_of(sitting, by):
    table, who = sitting.table, actor(by)
    fields = {"actor": who, "author": who, "game": table.game, "events": sitting.events, "rolls": sitting.rolls}
    return Entry(seq=1, origin=1, snapshot=Snapshot(table), **fields)


def cards_of_random_play(sitting, steps):
    """Yields each card that could be shown, and whether it is a refusal or a question."""
    story = []
    for who, _, refusal in play_at_random(sitting, steps):
        view = view_for(sitting.table, actor(who))
        if refusal:
            yield refusal_card(refusal, view, None), True
            continue
        seq = story[-1].seq + 1 if story else 1
        entry = replace(entry_of(sitting, who), seq=seq, origin=seq, parent=seq - 1).seen_by(None)
        yield turn_card(entry, story), False
        story = [*story, step_of(entry)][-5:]
        subject = sitting.random.choice([None, *(piece.id for piece in view.pieces[:1])])
        yield more_card(view, More(subject=subject), actor(who)), False


def turn_messages(game, seed, mentions, language=ENGLISH):
    """Yields the turns' cards of a random game as they are sent, and its ending's. Odd seeds have long names."""
    sitting = set_up(game, seed, *(LONG_NAMES if seed % 2 else ()))
    cards = [card for card, _ in cards_of_random_play(sitting, 200) if card.fitted]
    if not sitting.table.ended:
        sitting.do(End(), "Manager")
        cards.append(turn_card(entry_of(sitting, "Manager").seen_by(None), []))
    for card in cards:
        if card.chart or card.battle_map:
            png = draw_chart(card.chart) if card.chart else _small_map(card.battle_map)
            card.file = File("picture.png", png, "A picture")
        yield lay_out(card, CustomIds(Entry(), 1), mentions, language)


def choices_of(card):
    groups = ([group.choice] if isinstance(group, Multi) else group.choices for group in card.groups)
    beside = [line.beside for line in card.lines if isinstance(line, Line) and line.beside]
    return [*beside, *(choice for group in groups for choice in group), *card.buttons]


def beside(components):
    """The label of each button that stands beside a line, with that line."""
    sections = (part for part in parts_of(components) if "accessory" in part)
    return {section["accessory"]["label"]: text_of(section["components"]) for section in sections}


def pixels_of(components, picture=None):
    """The bot's estimate of a message's height, from what was sent and not from how it was fitted."""
    pixels = phone.FRAME_PIXELS + (phone.picture_pixels(picture.content) if picture else 0)
    for part in parts_of(components):
        if "content" in part:
            pixels += phone.text_pixels(part["content"]) + phone._margin_pixels([part["content"]])
        elif "accessory" in part:
            pixels += phone._BESIDE_PIXELS
        elif "options" in part:
            pixels += phone._MENU_PIXELS
        elif part["type"] == 1 and "label" in part["components"][0]:
            pixels += phone.BUTTON_PIXELS * phone.wrapped_lines(each["label"] for each in part["components"])
    return pixels


def may_use(table, who, action):
    """Whether the engine takes an action from someone, or asks them for the rest of it."""
    try:
        apply(table, actor(who), action, lambda *_: 0)
    except RuleError as refusal:
        return isinstance(refusal, Question)
    return True
