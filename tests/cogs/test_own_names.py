"""Our own names are stored in the table's language, and the rules know them in any."""

import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engine import legal_actions
from engine.base._languages import CODES, language_for, own_words
from engine.base._own_names import spelling_in
from engine.base.names import fold
from engine.base.wording import ENGLISH
from engine.core.actions import End, NextRound, Set, SetCondition, SetCounter
from engine.core.tools import NewMap, StartClock
from engine.forecast.creatures import KINDS, NATURES, PLAIN_KINDS, PLAIN_NATURE
from engine.forecast.drafts import _name_of, as_text, encounter_at, from_text, new_idea
from engine.forecast.playout import Playout, stage_for
from engine.registry import GAMES
from engine.riftwalker import actions as rift
from engine.riftwalker.events import FoesAdded
from engine.riftwalker.notation import library
from engine.riftwalker.notation.mending import against_walkers
from engine.riftwalker.notation.powers import read_powers
from engine.riftwalker.party import READY_MADE
from engine.riven import _mission_tables as tables
from engine.riven import actions as riven
from engine.shared.table_files.reader import read_tables
from tests.lint.catalogues import FOLDER
from tests.lint.own_words import own_words as entries
from tests.support.properties import first_is_quick
from tests.support.sitting import Sitting, actor
from tests.support.tour import Tour

every_language = pytest.mark.parametrize("code", CODES)
# A table that goes from the first language to the second.
every_change = pytest.mark.parametrize(("code", "later"), list(zip(("en", *CODES), (*CODES, "en"), strict=True)))


def said(english, code):
    return own_words(english, language_for(code))


def speaking(code, sitting):
    return sitting.do(Set(setting="language", value=code))


def seeded(seed):
    chance = random.Random(seed)
    return lambda _, sides: chance.randrange(sides)


def fight_of(table, encounter, seed):
    chance = seeded(seed)
    playout = Playout.of(stage_for(table, actor("Hanna"), encounter), chance)
    while not (fight := playout.step(chance)):
        pass
    return fight.result, fight.strength


@every_language
def test_the_skimmed_names_are_the_catalogues(code):
    assert [each for each, _ in entries() if spelling_in(code, each) != said(each, code)] == []


def test_an_english_table_reads_no_catalogue():
    script = """
import sys
from engine import legal_actions
from engine.riftwalker.actions import LoadEncounter, TakeWalker
from engine.riven.actions import StartMission
from tests.support.sitting import Sitting
legal_actions(Sitting("riven").do(StartMission()).table)
legal_actions(Sitting("riftwalker").do(LoadEncounter()).do(TakeWalker(name="Mage")).table)
assert "babel" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


@every_language
def test_every_kind_and_nature_makes_a_foe_that_reads_back(code):
    language = language_for(code)
    for seed, (kind, nature) in enumerate((k, n) for k in (*KINDS, *PLAIN_KINDS) for n in (*NATURES, PLAIN_NATURE)):
        name = _name_of(nature, kind.name, language)
        assert said(kind.name, code) in name and said(nature.word, code) in name
        idea = replace(
            new_idea(seeded(seed), language=language), name=name, kind=kind, nature=nature, has_followers=True
        )
        assert said(kind.follower, code) in idea.follower and said(nature.word, code) in idea.follower
        encounter = encounter_at(idea, 20)
        text = as_text(encounter.validated(None))
        # Reading makes a plain space of the one that French has before a colon.
        assert as_text(from_text(text, [])[0]) == text.replace("\xa0", " ")
        conditions = [fold(each.name) for move in encounter.types[0].moves for each in move.conditions]
        assert len(conditions) == len(set(conditions))


@every_language
def test_a_typed_name_calls_for_a_kind_and_a_nature_in_either_language(code):
    language = language_for(code)
    for kind, nature in zip(KINDS, NATURES * 2, strict=False):
        name = _name_of(nature, kind.name, language)
        ideas = [new_idea(seeded(seed), name, language=language) for seed in range(8)]
        assert (kind, nature) in [(each.kind, each.nature) for each in ideas], name
    idea = new_idea(seeded(0), "Dragon Priest", language=language)
    assert (idea.name, idea.kind.name, idea.nature.word) == ("Dragon Priest", "Oracle", "Cinder")


@every_language
def test_one_seed_plays_the_same_fights_as_in_english(code):
    table = speaking(code, Sitting("riftwalker")).table
    for seed in range(8):
        english, ours = (
            encounter_at(new_idea(seeded(seed), language=each), 30) for each in (ENGLISH, language_for(code))
        )
        assert fight_of(table, ours, seed) == fight_of(None, english, seed)
    for seed in range(3):
        assert fight_of(table, library.RITUAL, seed) == fight_of(None, library.RITUAL, seed)


@every_language
def test_our_scenes_samples_powers_and_mended_moves_read_back(code):
    for foe in library.with_samples([], language_for(code)):
        assert library.define(str(foe), []) == [foe]
    cultist = library.SAMPLES[0]
    for move in against_walkers(cultist.moves[0], language_for(code))["condition"]:
        mended = cultist.but(moves=(move, *cultist.moves[1:]))
        assert library.define(str(mended), []) == [mended]
    sitting = speaking(code, Sitting("riftwalker"))
    for name in READY_MADE:
        powers = sitting.do(rift.TakeWalker(name=name))[said(name, code)].powers
        assert read_powers("\n".join(map(str, powers))) == powers


@every_change
@pytest.mark.parametrize("scene", library.SCENES, ids=lambda each: each.name)
def test_a_scene_is_ours_and_plays_under_either_name(code, later, scene):
    name = said(scene.name, code)
    for typed in (scene.name, name):
        sitting = speaking(code, Sitting("riftwalker")).do(rift.TakeWalker(name="Mage")).do(rift.AddFoes(name=typed))
        added = sitting.event(FoesAdded)
        assert (added.names, added.about, added.ours) == ((name,), said(scene.about, code), True)
    assert speaking(later, sitting).do(rift.AddFoes(name=name)).event(FoesAdded).ours
    sitting.do(rift.FoeTurn())


@every_language
def test_a_foe_can_bring_a_scene_by_either_name(code):
    for name in ("Mine Collapse", said("Mine Collapse", code)):
        [lever] = library.define(f"Lever\nobjective HP 1 then add {name}", [])
        types = library.types_for("Lever", library.with_samples([lever], language_for(code)))
        assert types[1].name == name


@every_change
def test_a_ready_made_walker_is_taken_once(code, later):
    sitting = speaking(code, Sitting("riftwalker")).do(rift.TakeWalker(name=said("Warrior", code)))
    assert sitting[said("Warrior", code)].powers[0].name == said("Cleave", code)
    speaking(later, sitting).refuses(rift.TakeWalker(name="Warrior"), "Choose another")
    assert len(legal_actions(sitting.table, only=rift.TakeWalker)) == len(READY_MADE) - 1


@every_change
def test_the_sample_fight_keeps_its_credit_posts_and_rules(code, later):
    sitting = speaking(code, Sitting("riftwalker")).do(rift.LoadEncounter()).do(NewMap(text="ritual"))
    assert sitting.table.square_of(sitting["Elder Beast"]) == "D3"
    assert sitting.table.map.grid.markers[0].name == said("Captive", code)
    assert speaking(later, sitting).do(rift.AddFoes(name="Elder Beast")).event(FoesAdded).samples
    takeover = sitting.table.type_of(sitting["Elder Beast"]).move(6)
    assert (takeover.name, takeover.condition.name) == ("Takeover", said("Controlled", code))
    sitting.roster("Zog: might 5, speed 5, mind 5, social 5")
    assert sitting.do(SetCondition(target="Zog", name=takeover.condition.name))["Zog"].is_turned


@every_language
@pytest.mark.parametrize("flavour", ["fantasy", "sci-fi"])
def test_every_row_of_a_mission_is_drawn_as_in_english(code, flavour):
    english, ours = (
        speaking(each, Sitting("riven")).do(Set(setting="flavour", value=flavour)) for each in ("en", code)
    )
    for _ in range(20):
        was, now = (each.do(riven.StartMission()).table.mission for each in (english, ours))
        words = {part: said(getattr(was, part), code) for part in ("place", "band", "fighter")}
        assert now == was.but(**words, goal=was.goal.but(words=said(was.goal.words, code)), twist=now.twist)
        assert ours.table.campaign == english.table.campaign
        was, now = (each.do(NextRound()).do(NextRound()).event(riven.Twisted) for each in (english, ours))
        assert (now.text, not now.joins, not now.leaves) == (said(was.text, code), not was.joins, not was.leaves)
        english.do(End())
        ours.do(End())


@every_change
def test_a_mission_goes_on_in_another_language(code, later):
    sitting = speaking(code, Sitting("riven")).do(riven.StartMission())
    assert [each.name for each in sitting.table.clocks] == [said("Twist", code)]
    hero, leader = sitting[said("Vanguard", code)].id, sitting.table.mission.leader
    for language in (code, later):
        speaking(language, sitting).do(riven.Test(model=hero, attribute="might", rolled="6 6", target=leader))
        sitting.do(riven.Harm(target=leader))
    assert sitting.event(riven.Wounded).wounds == 2
    assert not any(each.heroes for each in legal_actions(sitting.table, only=riven.TakeReadyMade))
    assert not sitting.do(NextRound()).do(NextRound()).table.mission.twist


@every_language
def test_a_users_table_replaces_ours_under_either_name_and_is_not_translated(code):
    row = tables.our_tables("fantasy")[0].rows[0].text
    for name in (tables.PLACE, said(tables.PLACE, code)):
        own = tuple(read_tables(f"# {name}\n- {row}").tables)
        assert speaking(code, Sitting("riven")).do(riven.StartMission(tables=own)).table.mission.place == row


@every_language
def test_what_is_offered_is_translated_and_what_is_typed_is_not(code):
    sitting = speaking(code, Sitting("plain")).roster("Zog; Quib")
    sitting.answer(SetCondition(target="Zog"), said("Burning", code)).do(SetCondition(target="Zog", name="Stunned"))
    assert sitting["Zog"].conditions == (said("Burning", code), "Stunned")
    assert sitting.do(SetCondition(target="Zog", name="Burning", clear=True))["Zog"].conditions == ("Stunned",)
    offer = next(each for each in legal_actions(sitting.table, only=SetCounter) if each.target == sitting["Zog"].id)
    [counter] = sitting.do(offer).do(SetCounter(name="Wounds", target="Zog"))["Zog"].counters
    assert (counter.name, counter.value) == (said("Wounds", code), 2)
    for _ in range(2):
        sitting.answer(legal_actions(sitting.table, only=StartClock)[0], "3")
    assert [each.name for each in sitting.table.clocks] == [f"{said('Countdown', code)} {each}" for each in (1, 2)]


@every_language
def test_an_english_counter_is_not_taken_for_a_translation(code):
    sitting = Sitting("plain").do(SetCounter(name=said("VP", code))).do(SetCounter(name="VP"))
    assert {each.name for each in sitting["Hanna"].counters} == {said("VP", code), "VP"}


@every_language
async def test_our_tables_and_scenes_are_suggested_in_the_servers_language_and_typed_in_either(room, code):
    room.simulator.server_locale = code.replace("es", "es-ES")
    await room.slash("Hanna", "table new", game="riven")
    place = said(tables.PLACE, code)
    assert place in await room.suggestions("Hanna", "random roll", "name")
    rows = [said(row.text, code) for row in tables.our_tables("fantasy")[0].rows]
    for name in (tables.PLACE, place):
        text = (await room.slash("Hanna", "random roll", name=name)).text.replace("\\", "")
        assert place in text and any(row in text for row in rows)
    await room.slash("Hanna", "random define", text=f"{place} | Zog | Zog")
    assert "Zog" in (await room.slash("Hanna", "random roll", name=tables.PLACE)).text
    await room.slash("Hanna", "mission")
    assert (await room.table()).mission.place == "Zog"
    room.move()
    chase = said("Market Chase", code)
    assert chase in await room.suggestions("Hanna", "foe add", "name")
    await room.slash("Hanna", "foe add", name="market chase")
    assert [each.name for each in (await room.table()).foes] == [chase]


@pytest.mark.parametrize("code", first_is_quick(*CODES))
@pytest.mark.parametrize("game", first_is_quick(*sorted(GAMES, key=lambda each: each != "riven")))
async def test_seeded_play_shows_none_of_our_english_names(room, code, game):
    room.simulator.server_locale = code.replace("es", "es-ES")
    tour = Tour(room, game, 0, names=("Zog", "Quib"), skipping=("table set",))
    await tour.play(85 if game == "riftwalker" else 45)
    public = "\n".join(card.text for card in room.cards())
    stored = "\n".join(table.model_dump_json() for table in tour.tables)
    # A word of the messages, of a translation or of the author's moves may be spelt like one of our names.
    others = [(FOLDER / code / f"{domain}.po").read_text("utf-8") for domain in ("messages", "terms")]
    others += [move.name for foe in library.SAMPLES for move in foe.moves]
    others = "\n".join([*others, *(said(each, code) for each, _ in entries())])
    ours = {each for each, _ in entries() if each[0].isupper() and each not in others}
    assert [each for each in ours if re.search(rf"\b{re.escape(each)}\b", f"{public}\n{stored}")] == []
