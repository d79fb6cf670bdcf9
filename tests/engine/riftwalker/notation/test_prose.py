"""Moves in the author's manner. The sentences are ours, and so are the readings that they are held to."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base.errors import RuleError
from engine.riftwalker.notation.library import SAMPLES, define, understood_foes

OTHERS = "Bone Lord\nE 9 W 9\n1-6 Swipe: check might\n\nDire Wolf\nE 2 W 2\n1-6 Bite: check speed\n\n"


def reading(prose, foe="Rat King"):
    """The clauses that the rules apply, and whether any part is marked as not understood."""
    *_, rat = understood_foes(f"{OTHERS}{foe}\nE 5 W 5\n1-6 Move: {prose}", [])
    [move] = rat.foe.moves
    assert bool(move.unread) == bool(rat.unread)
    assert define(f"{OTHERS}{rat.foe}", [])[-1] == rat.foe, "what /foe edit shows is read back the same"
    return "; ".join(move.but(notes=(), unread=None).clauses()), bool(rat.unread)


UNDERSTOOD = {
    "Might (chop) or Speed (flung) check to avoid d8 damage": "check might/speed; damage 1d8",
    "Mind check or Social check else 2d6+1 psychic damage – 3 targets per attack": "check mind/social; targets 3; "
    "damage 2d6+1",
    "Speed check else take 2d6 - two RWs": "check speed; targets 2; damage 2d6",
    "Social check else three damage – every PC": "check social; targets all; damage 3",
    "The whole party makes a Mind save, on a failure 2d6 damage to Mind": "check mind; targets all; damage 2d6",
    "d6 damage unless they pass a Speed check": "check speed; damage 1d6",
    "Speed check, if they fail they take d4 damage": "check speed; damage 1d4",
    "a random pool is checked else d6 damage - single target": "check random; damage 1d6",
    "RW checks their Mind or suffers 1d6 damage": "check mind; damage 1d6",
    "Spins its chain, and all RWs one square away make Speed check else d6 damage": "check speed; targets near; "
    "damage 1d6",
    "Adjacent RWs make Might check else knocked back 3 squares": "check might; targets near; push 3",
    "Scorches the squares all around – Speed check else 2d6 damage and thrown one square back": "check speed; "
    "targets near; damage 2d6; push 1",
    "Mind check else -1 Check Modifier Condition to PC": "check mind; condition Shaken -1 checked",
    "Might check else poisoned (-1 to all checks) until cured": "check might; condition Poisoned -1",
    "Speed check else d6 damage and -2 to Might checks until next round": "check speed; damage 1d6; "
    "condition Shaken -2 might until next round",
    "Speed check else entangled (hindered might condition) until speed check to escape": "check speed; "
    "condition Entangled -2 might until speed check",
    "Social check else frightened for one round – all RWs": "check social; targets all; "
    "condition Frightened until next round",
    "Mind check else RW is blinded until their next action": "check mind; condition Blinded until next action",
    "Speed check else grabbed until they pass a Might check": "check speed; condition Grabbed until might check",
    "Mind check else Doom condition": "check mind; condition Doom",
    "Might check else knocked prone until Speed check": "check might; condition Prone until speed check",
    "Mind check else RW loses their next action": "check mind; condition Stunned until next action",
    "Social check else PC next action is run for the door": "check social; condition Controlled until next action",
    "Speed check else stuck; Might check to break free": "check speed; condition Stuck until might check",
    "Mind check else confused; a Social check ends it": "check mind; condition Confused until social check",
    "Might check else set on fire": "check might; condition On fire",
    "Heals the most wounded ally 2d6 END": "heal 2d6 endurance ally",
    "Calls a Cultist to the fight": "summon Cultist",
    "Steps in front of its leader and takes the next hit meant for them": "guard",
    "Leaps before the Bone Lord and takes the hit": "guard Bone Lord",
    "Guards its master": "guard",
    "Guard the leader": "guard",
    "Crumbles to dust, giving its remaining Endurance and Will to Bone Lord (up to max)": "sacrifice Bone Lord",
    "Sacrifices itself for its queen": "sacrifice",
    "Provides 2d6 damage barrier to single target": "barrier 2d6",
    "Grants a 2d6 damage barrier to one ally": "barrier 2d6 ally",
    "Shields its leader with a d6 barrier": "barrier 1d6 ally",
    "Curls up and gains d6 armour": "barrier 1d6 self",
    "Gives all allies +2 armor": "barrier 2 all",
    "Raises a barrier of 4 around the Bone Lord": "barrier 4 Bone Lord",
    "Licks its wounds and heals d6": "heal 1d6",
    "Rat King regains 2d6 END and WP (up to max)": "heal 2d6",
    "Regains d6 Endurance": "heal 1d6 endurance",
    "Heals all allies for d6": "heal 1d6 all",
    "Heal 2 to all allies": "heal 2 all",
    "All Dire Wolves recover 3 HP": "heal 3 Dire Wolf",
    "Restores 2d6 Will Power to one ally": "heal 2d6 will ally",
    "Heals its leader for d6 damage": "heal 1d6 leader",
    "Howls, and gains +1 Threat": "threat +1",
    "Increases its Threat level by two": "threat +2",
    "All allies gain +1 Threat": "threat +1 all",
    "+1 Threat to all cultists": "threat +1 Cultist",
    "Raises Bone Lord's Threat by 1": "threat +1 Bone Lord",
    "Tires and loses 1 Threat": "threat -1",
    "Summons two more basic cultists": "summon 2 Cultist",
    "Summon another basic cultist, using stats above": "summon Cultist",
    "Whistles, and 3 dire wolves appear": "summon 3 Dire Wolf",
    "Spawns a copy of itself": "summon Rat King",
    "Might check else d6 damage. It heals 2": "check might; damage 1d6; heal 2",
    "Sniffs the air and laughs": "",
    "The two nearest RWs Might check else d6 damage": "check might; targets picked; damage 1d6",
    "The weakest RW makes a Mind check else d6 damage": "check mind; targets picked; damage 1d6",
    "Might check else d6 damage to Mind": "check might; damage 1d6 to mind",
    "Might check else d6 damage and it heals d6": "check might; damage 1d6; on failure heal 1d6",
    "Might check else d6 damage – d4 targets": "check might; targets picked; damage 1d6",
    "Might check else d6 damage – 1-3 targets": "check might; targets picked; damage 1d6",
    "Might check else d6 damage – all RWs within 3 squares": "check might; targets picked; damage 1d6",
    "RWs make Might check else d6 damage": "check might; targets all; damage 1d6",
    "Speed check or caught in the web (Stuck until Might check)": "check speed; condition Stuck until might check",
    "Speed check or Caught (Stuck, -2 Speed)": "check speed; condition Stuck -2 speed",
    "Speed check or knocked prone (Stunned)": "check speed; condition Prone; condition Stunned",
    "Speed check else poisoned for 3 rounds": "check speed; condition Poisoned for 3 rounds",
}


@pytest.mark.parametrize(("prose", "clauses"), UNDERSTOOD.items())
def test_prose_that_is_understood_whole(prose, clauses):
    assert reading(prose) == (clauses, False)
    assert reading(prose.upper())[0].lower() == clauses.lower()


MARKED = {
    "The guards outside grow restless": "",
    "Takes a hit and laughs": "",
    "Summons its courage": "",
    "Summons two ghouls": "",
    "Summons cultists": "",
    "Summons d4 cultists": "",
    "Threat of violence hangs in the air": "",
    "Cannot be healed for d6 rounds": "",
    "It does not gain +1 Threat": "",
    "If below half Endurance, heals 2d6": "",
    "Deals d6 damage": "",
    "Fails to heal d6": "",
    "Heals one RW d6": "",
    "On a successful Mind check the RW takes d6 damage": "check mind",
    "On a passed Might check, d6 damage": "check might",
    "Mind check else -2 to Might and Speed until Mind check": "check mind",
    "Mind check else -2 Might and Speed": "check mind",
    "Might check else d6 damage or pushed 2 squares": "check might",
    "Might check else d6 damage or stunned": "check might",
    "Grants itself and its leader a d6 barrier": "",
    "Rat King and its leader gain +1 Threat": "",
    "Two Cultists gain +1 Threat": "",
    "Dies. All RWs Speed check else d6 damage": "check speed; targets all; damage 1d6",
    "No Might check is needed": "",
    "Heals all RWs for d6": "",
    "Might check else RW loses 1 armour": "check might",
    "Might check else d6 damage, ignoring 2 armour": "check might",
    "Might check else d6 damage, or 2d6 if prone": "check might",
    "Might and Speed check else d6 damage": "",
    "Speed check else pulled 2 squares closer": "check speed",
    "Speed check else drops their weapon": "check speed",
    "Speed check else d6 damage, then Mind check else d4 damage": "check speed; damage 1d6",
    "Gains +1 Threat until next round": "",
    "Heals a cultist for d6": "",
    "Gives its remaining END and WP to the Lich": "",
}


@pytest.mark.parametrize(("prose", "clauses"), MARKED.items())
def test_prose_that_is_not_understood_whole_is_marked(prose, clauses):
    assert reading(prose) == (clauses, True)


def moves_in(path):
    lines = [line.strip() for line in path.read_text("utf-8").splitlines() if line.strip() and line[0] != "#"]
    return zip(lines[::2], lines[1::2], strict=True)


WRITTEN = dict(
    pair for path in sorted((Path(__file__).parents[3] / "fixtures" / "prose").iterdir()) for pair in moves_in(path)
)


@pytest.mark.parametrize(("prose", "wanted"), WRITTEN.items())
def test_moves_in_several_authors_manners(prose, wanted):
    assert reading(prose, "Dire Boar") == (wanted.removesuffix("⚠️").strip("- "), wanted.endswith("⚠️"))


@given(st.sampled_from([each for each, wanted in WRITTEN.items() if "damage" in wanted]), st.data())
def test_damage_that_is_made_to_depend_on_something_is_marked(prose, data):
    hedge = data.draw(
        st.sampled_from([" if it is dark", " unless they are flying", " per size", " twice", " to undead"])
    )
    hedged = re.sub(r"(?<=[\d)] damage)|(?<=\d points of damage)", hedge, prose, count=1)
    clauses, is_marked = reading(hedged, "Dire Boar")
    assert hedged == prose or (is_marked and not re.search(r"(?<!self )damage", clauses))


MEANINGS = {
    "negation": ("not", "never", "no longer", "cannot", "fails to", "pretends to"),
    "limit": ("only", "rarely", "except elves", "against mages", "instead of this", "underwater"),
    "subject": ("another Walker", "someone else", "nobody", "a captive"),
    "trigger": ("if hungry", "unless cornered", "when hit", "after it moves", "at dawn"),
    "duration": ("each round", "next round", "later", "for a while", "until sunrise", "forever"),
    "quantity": ("twice", "again", "three", "double", "17", "several"),
}
CLEAN = [prose for prose, wanted in WRITTEN.items() if not wanted.endswith("⚠️")]


def assert_is_noticed(prose, addition, chance):
    words = prose.split()
    words.insert(chance.randint(0, len(words)), addition)
    changed = " ".join(words)
    if changed.replace("only half", "half") == prose:
        return
    try:
        assert reading(changed, "Dire Boar") != reading(prose, "Dire Boar"), changed
    except RuleError as refusal:
        assert re.match(r"Line \d+: ", str(refusal))


@pytest.mark.parametrize("sort", MEANINGS)
def test_words_that_change_the_meaning_change_the_reading_or_are_marked_wherever_they_stand(sort):
    chance = random.Random(sort)
    for prose in chance.sample(CLEAN, 200):
        assert_is_noticed(prose, chance.choice(MEANINGS[sort]), chance)


def test_an_unknown_word_among_the_rules_is_marked():
    chance = random.Random(0)
    # Description can have an unknown noun or adjective, so these are moves that have none.
    # Nor do they open with “All PCs:”, of which a verb would make a description.
    bare = [each for each in CLEAN if re.match(r"(?:Might|Speed|Mind|Social|All(?! \w+:)|Each|The target) ", each)]
    for prose in bare:
        if not define(f"{OTHERS}Dire Boar\nE 5 W 5\n1-6 Move: {prose}", [])[-1].moves[0].notes:
            assert_is_noticed(prose, chance.choice(("zorp", "zorps", "zorped", "zorping")), chance)


@pytest.mark.parametrize(("name", "unread"), [("Breath (recharge 5-6)", ("recharge 5-6",)), ("Breath (fire)", None)])
def test_a_rule_in_a_moves_name_is_marked(name, unread):
    [foe] = define(f"Drake\nE 5 W 5\n1-6 {name}: Speed check or d6 damage", [])
    assert foe.moves[0].unread == unread
    assert define(str(foe), []) == [foe]


def test_description_can_lead_up_to_a_rule_in_the_notation():
    [foe] = define("Drake\nE 5 W 5\n1-3 A: Gores the archers; check speed; targets 2\n4-6 B: Eats a goat; heal d6", [])
    assert [move.unread for move in foe.moves] == [("Gores the archers",), None]


@given(st.lists(st.sampled_from(" ".join(WRITTEN).split() + list("İıſK();")), min_size=1, max_size=30))
def test_any_words_are_read_or_refused_by_their_line(words):
    try:
        reading(" ".join(words), "Dire Boar")
    except RuleError as refusal:
        assert re.match(r"Line \d+: ", str(refusal))


def test_long_description_is_kept_with_no_warning_and_emphasis_is_no_part_of_a_name():
    story = (
        "The golem opens the iron doors of its chest, so that the glare fills the hall from one wall to the other. " * 5
    )
    [foe] = define(f"__Kiln Golem__\nE 5 W 5\n1-6 ***Vent:*** {story}Speed check or take d6 damage.", [])
    assert str(foe.moves[0]) == f"1-6 Vent: check speed; damage 1d6; note {story.strip('. ')}"


def test_the_articles_blocks_as_printed_give_the_sample_foes():
    printed = (Path(__file__).parents[3] / "fixtures" / "article-foes.txt").read_text("utf-8")

    def rules_of(foe):
        return foe.but(moves=tuple(move.but(notes=(), name=move.name.lower()) for move in foe.moves))

    read = understood_foes(printed, [])
    assert [rules_of(each.foe) for each in read] == list(map(rules_of, SAMPLES))
    assert not any(each.unread for each in read)
    assert sum(len(each.foe.moves) for each in read) == 13


@pytest.mark.parametrize(
    "line",
    ["objective HP 3 then win", "objective HP 1d6 A 2 then add Cultist", "E 2d6 W 1d6 T 1 M 9", "HP 2d6 (7) A 1"],
)
def test_a_stat_line_prints_as_it_is_read(line):
    [foe] = define(f"Gate\n{line}\n1-6 Creak: check mind", [])
    assert foe.stat_line == line


def test_an_objective_needs_no_moves_and_what_it_adds_must_be_defined():
    assert define("Gate\nobjective HP 3 then win\n\nAltar\nStats: objective 2d6 HP (any)", [])[1].moves == ()
    with pytest.raises(RuleError, match=r"Line 1: add takes a foe that is defined.*Cultist"):
        define("Gate\nobjective HP 3 then add Cultsit", [])


def test_two_blocks_in_one_option_point_to_the_form():
    with pytest.raises(RuleError, match=r"several stat blocks.*form"):
        define("Rat E 2 W 1 1-6 Nip: Speed check else 1 damage Bat E 1 W 2 1-6 Swoop: Mind check else 1 damage", [])


@given(st.sampled_from(list(UNDERSTOOD)), st.data())
def test_a_number_that_is_put_into_a_move_is_never_dropped_in_silence(prose, data):
    words = prose.split()
    words.insert(data.draw(st.integers(0, len(words))), "17")
    try:
        clauses, is_marked = reading(" ".join(words))
    except RuleError as refusal:
        assert re.match(r"Line \d+: ", str(refusal))
    else:
        assert is_marked or "17" in clauses


@pytest.mark.parametrize("after", ["", ":"])
def test_a_name_ends_at_its_cost_in_actions_and_a_reaction_has_no_effect(after):
    rule = "The boar lowers its head. One creature must succeed at a Reflex save or take 1d6 damage."
    [action], [reaction] = (
        understood_foes(f"Dire Boar\nE 5 W 5\n1-6 Pin Down {cost}{after} {rule}", [])[0].foe.moves
        for cost in ("[two-actions]", "[reaction]")
    )
    assert (action.name, str(action.damage), action.unread) == ("Pin Down", "1d6", None)
    assert (reaction.name, reaction.damage, bool(reaction.unread)) == ("Pin Down", None, True)
