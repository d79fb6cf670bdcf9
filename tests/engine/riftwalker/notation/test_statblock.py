import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base.errors import RuleError
from engine.riftwalker.notation.library import SAMPLES, define
from engine.riftwalker.notation.statblock import parse_foes
from tests.support.properties import read_or_refused

HAG = """Bog Hag
E 2d6 (9) W 3d6 (11) T 1 A 2
1-3 Hag's Claws: check speed; targets 2; damage 2d6
4-5 Sink: barrier 1d6
6 Cackle: note the marsh lights go out"""


def foe(text):
    [(parsed, _)] = parse_foes(text)
    return parsed


@pytest.mark.parametrize(
    "pasted",
    [
        "Bog Hag\n\nStats: E 2d6 9 W 3d6 (11) T 1 A 2\n\nMoves:\n\n• 1–3 Hag’s Claws: Speed check else 2d6 "
        "damage – 2 targets\n"
        "• 4-5: Sink: barrier 1d6\n• 6 Cackle: the marsh lights go out",
        "Bog Hag\r\nEndurance: 2d6 [9]\r\nWill Power: 3d6 11\r\nThreat 1, Actions 2\r\n- 1-3. Hag's Claws: Check "
        "Speed or take 2D6 "
        "damage, two targets.\r\n- 6) Cackle: the marsh lights\r\n  go out\r\n- 4-5 Sink: Barrier d6.",
        "# My foes\n## Bog Hag\n**Stats:** E 2d6 (9) · W 3d6 (11) · T 1 · A 2\n### Moves\nOffensive\n"
        "> - **1-3 Hag's Claws:** 2 random targets; **2d6** damage; `Speed` check to avoid\n"
        "Defensive:\n4-5 Sink\n\nbarrier 1d6\n6 Cackle:\nthe marsh lights go out",
        "Name: Bog Hag • Stats: E 2d6 9 W 3d6 11 T 1 A 2 • Moves: • " + " • ".join(HAG.splitlines()[2:]),
        HAG.replace("\nE", " Stats: E").replace("A 2", "A 2 Moves:").replace("\n", " "),
        HAG.replace("\n", " "),
        HAG.replace("\n", " | "),
    ],
)
def test_blocks_as_gms_paste_them(pasted):
    assert str(foe(pasted)) == HAG


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("check speed", "check sped", 3, "check takes"),
        ("damage 2d6", "damage lots", 3, "damage takes"),
        ("targets 2", "targets 0", 3, "targets takes"),
        ("check speed; ", "", 3, "needs one"),
        ("4-5", "3-5", 4, "covers that face"),
        ("4-5", "4", 1, "no move for 5"),
        ("6 Cackle", "7 Cackle", 5, "1 to 6"),
        ("T 1", "T 9", 2, "0 to 6"),
        ("W 3d6 (11) ", "HP 3 ", 1, "both Endurance and Will"),
        ("barrier 1d6", "barrier 500d6", 4, "100 dice"),
        ("barrier 1d6", "summon Cultsit", 4, "Did you mean Cultist"),
        ("barrier 1d6", "guard Eldr Beast", 4, "Did you mean Elder Beast"),
        ("check speed", "check speed/mynd", 3, "check takes"),
        ("Bog Hag\n", "Bog Hag\n\nMedium fey\n", 1, "stats go on the next line"),
        ("go out", "go out\n\nTroll\nBig and green\nHP 3\n1-6 Roar:", 7, "stats go on the next line"),
        ("damage 2d6", "condition Slow until dawn", 3, "lasts until"),
    ],
)
def test_an_error_names_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(RuleError, match=rf"Line {line}: .*{cause}"):
        define(HAG.replace(old, new), [])


@pytest.mark.parametrize(
    ("prose", "understood"),
    [
        ("Bite: Speed check else 3d6 fire damage", "Bite: check speed; damage 3d6"),
        ("Bite: Speed check else 2d6+1d4 damage - 3 targets", "Bite: check speed; targets 3; damage 2d6+1d4"),
        ("Bite: Speed check else take 2d6 - 3 targets", "Bite: check speed; targets 3; damage 2d6"),
        ("Bite: Attack 3 random targets. Mind check or 4 damage", "Bite: check mind; targets 3; damage 4"),
        ("Bite: All adjacent targets Might check", "Bite: check might; targets near"),
        ("Bite: Everyone near it makes a Might, Speed, or Mind check", "Bite: check might/speed/mind; targets near"),
        ("Bite: Targets 2 players, Mind check else 2d6 damage", "Bite: check mind; targets 2; damage 2d6"),
        ("Bite: Check speed else d6 damage and knocked prone", "Bite: check speed; damage 1d6; condition Prone"),
        ("Claws. Speed check else 3d6 damage", "Claws: check speed; damage 3d6"),
        ("Speed check else 3d6 damage", "Attack: check speed; damage 3d6"),
        ("Gaze: check mind; condition Shaken (-2 mind)", "Gaze: check mind; condition Shaken -2 mind"),
        ("Shield: Guard the leader", "Shield: guard"),
        ("Shield: guard\n\nFlees when alone", "Shield: guard; note Flees when alone"),
        ("Bite: check might; damage d6\nMorale: flees", "Bite: check might; damage 1d6; unread Morale: flees"),
        ("Call: Summon two Cultists", "Call: summon 2 Cultists"),
    ],
)
def test_prose_is_understood_as_far_as_it_can_be(prose, understood):
    [parsed] = define(f"Rat\nHP 3\n1-6 {prose}", [])
    assert str(parsed.moves[0]).startswith(f"1-6 {understood}")


def test_a_file_of_many_blocks():
    assert define("\n\n".join(map(str, SAMPLES)), []) == list(SAMPLES)


WORDS = [
    *HAG.replace("\n", " \n ").split(" "),
    *[
        ";",
        ":",
        "/",
        "-",
        "(",
        ")",
        "HP",
        "d6",
        "+1",
        "-2",
        "until",
        "might",
        "all",
        "summon",
        "guard",
        "condition",
        "threat",
        "heal",
        "é",
        "99999",
    ],
]
DICE = st.sampled_from(["d6", "2d6", "3d8+1", "4"])
NAME = st.from_regex(r"[A-Z][a-zé']{2,8}( [A-Z][a-z]{2,6})?", fullmatch=True)
HARM = st.tuples(
    st.sampled_from(["check might", "check speed/mind", "check random"]),
    st.sampled_from(["", "targets 3", "targets all", "targets near"]),
    st.just("") | DICE.map("damage {}".format),
    st.just("")
    | st.tuples(
        NAME,
        st.sampled_from(["", " -2", " +1 mind", " -1 checked"]),
        st.sampled_from(["", " until next action", " until might check"]),
    ).map(lambda p: "condition " + "".join(p)),
).map("; ".join)
TACTIC = st.one_of(
    st.sampled_from(["guard", "sacrifice", "threat +2", "threat -1"]),
    st.builds("{} {}".format, st.sampled_from(["guard", "sacrifice", "summon", "summon 3", "note"]), NAME),
    st.builds("{} {}".format, st.sampled_from(["barrier", "heal"]), DICE),
)


@st.composite
def blocks(draw):
    stats = draw(st.sampled_from(["E {} W {}", "E {} (5) W {} T 2 A 3", "HP {} A 2", "E {} W {} T d6 hazard"])).format(
        draw(DICE), draw(DICE)
    )
    starts = [1, *sorted(draw(st.sets(st.integers(2, 6)))), 7]
    moves = [
        f"{low}-{high - 1} {draw(NAME)}: {draw(HARM | st.just(''))}; {draw(TACTIC | st.just(''))}"
        for low, high in itertools.pairwise(starts)
    ]
    return "\n".join([draw(NAME), stats, *moves])


@given(blocks())
@pytest.mark.long
def test_printing_a_foe_and_parsing_it_gives_the_same_foe(text):
    assert foe(str(foe(text))) == foe(text)


def test_any_text_gives_foes_or_a_clear_error():
    def check(parsed):
        assert parsed
        assert all(foe(str(each)) == each for each, _ in parsed)

    marred = st.builds(
        lambda text, at, words: text[:at] + " ".join(words) + text[at:],
        blocks(),
        st.integers(0, 150),
        st.lists(st.sampled_from(WORDS), max_size=5),
    )
    read_or_refused(st.text() | marred, parse_foes, check)
