"""Whatever a card prints in another language can be typed as it stands."""

import io
import subprocess
import sys
import unicodedata

import openpyxl
import pytest

from cogs.kit.present.marks import lasting
from cogs.riftwalker._sheet import _POWERS_IN_ENGLISH
from cogs.riftwalker.homebrew import _ONLY_ENGLISH
from engine import freeroll
from engine.base._languages import CODES, language_for
from engine.base.errors import RuleError
from engine.base.names import find_word, fold
from engine.base.wording import Text, say, term
from engine.core.actions import SetCondition
from engine.core.settings import _value_in_words
from engine.registry import GAMES
from engine.riftwalker.actions import AddFoes
from engine.riven.state import ATTRIBUTES
from engine.rivenstone import dice
from engine.rivenstone.consume import COMMON_COSTS
from engine.rosters.reader import read_roster
from engine.shared.layouts import LAYOUTS, read_grid
from engine.shared.stats import stat_names
from tests.support.random_play import set_up


class Speaker:
    """Fills in each `<term>` of a text as a card would print it."""

    def __init__(self, code):
        self.code, self.language = code, language_for(code)

    def word(self, english):
        # With a capital, a word such as Harvest may also be a button's verb.
        return say(term(english), self.language) if english.islower() else self.language.pgettext("terms", english)

    def __call__(self, text):
        parts = text.replace(">", "<").split("<")
        return "".join(self.word(part) if at % 2 else part for at, part in enumerate(parts))

    def spellings(self, english):
        printed = self.word(english)
        return printed, printed.upper(), fold(printed), printed.replace(" ", "-")


@pytest.fixture(params=CODES)
def said(request):
    return Speaker(request.param)


def in_english(text):
    return text.replace("<", "").replace(">", "")


@pytest.mark.parametrize("game", GAMES)
def test_every_stat_is_its_own(said, game):
    sitting = set_up(game, 0)
    if game == "riftwalker":
        sitting.do(AddFoes(name="Cultist"))
    stats = stat_names(sitting.table)
    for stat in stats:
        assert {find_word(each, stats, "stat") for each in said.spellings(stat)} == {stat}


def test_every_attribute_face_and_map_is_its_own(said):
    for words, read in (
        (ATTRIBUTES, lambda text: find_word(text, ATTRIBUTES, "attribute")),
        (LAYOUTS, lambda text: next(name for name, grid in LAYOUTS.items() if grid == read_grid(None, text))),
        (dice.SKILL_FACES, lambda text: dice.face_list(dice.skill_die((text,)))(text)[0]),
        (dice.INCHES, lambda text: dice.face_list(dice.shard_die((text,)))(f"{text} 2")[0].removesuffix(" 2")),
    ):
        for word in words:
            assert set(map(read, said.spellings(word))) == {word}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_value_of_a_setting_is_taken_as_it_is_shown(said, game):
    for setting in game.settings:
        for value in (*setting.examples, "default"):
            shown = say(_value_in_words(setting.name, value), said.language)
            assert setting.read(shown, game.defaults) == setting.read(value, game.defaults)


def test_a_die_is_rolled_by_its_name(said):
    for text in ("<shard die>", "3 <skill dice> # luck", "2 <Shard Dice>"):
        assert freeroll.understand(said(text), None) == freeroll.understand(in_english(text), None)


@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.notation.stats])
def test_every_word_of_a_roster_is_its_own(said, game):
    notation = GAMES[game].notation
    stats = [(f"<{stat.name}>", max(stat.low, 2)) for stat in notation.stats]
    line = ", ".join(f"{name} {value}" for name, value in stats)
    headings, cells = (";".join(map(str, each)) for each in zip(*stats, strict=True))
    texts = [
        f"Ada x2: {line}",
        f"Ada: {line} Bo: {line}",
        f"<name>;<count>;{headings}\nAda;2;{cells}",
        *(f"Ada: <{word}>, {line}\nBo: <type>: <{word}>\nCy (<{word}>): {line}" for word in notation.words),
        *(f"<name>;<type>;{headings}\nAda;<{word}>;{cells}" for word in notation.words),
    ]
    for text in texts:
        expected = read_roster(in_english(text), game)
        assert read_roster(said(text), game, languages=[said.language]) == expected
        unaccented = unicodedata.normalize("NFD", said(text)).encode("ascii", "ignore").decode()
        assert read_roster(unaccented, game, languages=[said.language]) == expected
        assert read_roster(in_english(text), game, languages=[said.language]) == expected


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("riven", "<Heroes>:\nAda: <might> 3\n<Enemies>:\nOrc: <might> 2"),
        ("riven", "<Enemies>: Orc: <might> 2; Imp: <wit> 2"),
        ("riven", "<Side>: <enemy>\nOrc: <might> 2"),
        ("riven", "<Name>,<Might>,<Enemy>\nAda,3,<no>\nOrc,2,<yes>"),
        ("riven", "<Name>,<Might>,<Hero>\nAda,3,<yes>\nOrc,2,"),
        ("riven", "<Model>,<Side>,<Might>\nAda,<hero>,3\nOrc,<enemy>,2"),
        ("fantos", "<Name>,<Player>,<Harvest>\nAda,Hanna,3\nBo,Nate,2"),
        ("fantos", "<Name>,Ada,Bo\n<Harvest>,3,2\n<War>,1,2"),
        (None, "<Name>,<Harvest>,<War>\nAda,3,2"),
        ("plain", "fuel,<Name>,<Count>\n5,Ada,2"),
    ],
)
def test_a_roster_reads_as_its_english_does(said, game, text):
    assert read_roster(said(text), game, languages=[said.language]) == read_roster(in_english(text), game)


def test_a_row_of_totals_is_no_piece(said):
    with pytest.raises(RuleError, match="totals"):
        read_roster(said("<Name>,<War>\nAda,3\n<Total>,3"), "fantos", languages=[said.language])


async def start(room, said, game):
    room.simulator.server_locale = {"es": "es-ES"}.get(said.code, said.code)
    await room.slash("Hanna", "table new", game=game)
    await room.slash("Hanna", "table set", setting="language", value=said.code)


async def test_rivenstone(room, said):
    await start(room, said, "rivenstone")
    await room.slash("Hanna", "roster add", text=said("Ada: <legend>, <ingenuity> 2, <health> 8, <infuse> 1"))
    changed = await room.slash("Hanna", "table set", setting="dice", value=said("<real>"))
    assert said("**<real>**") in changed.text
    assert said("**<stand-in>**") in (await room.slash("Hanna", "help", topic="settings")).text
    assert await room.suggestions("Hanna", "table set", "value", said("<real>"), setting="dice") == ["real"]
    await room.slash("Hanna", "adjust", stat=said("<shards>"), to=9)
    for ability in COMMON_COSTS:
        await room.slash("Hanna", "consume", ability=said.word(ability), model="Ada")
    model = (await room.table()).pieces[0]
    assert (model.type, model.consumed, model.ability) == ("legend", 5, None)
    await room.slash("Nate", "table join")
    await room.slash("Hanna", "erupt", deposit="A", rolled=said("<short> 2"))
    assert (await room.table()).eruption.reach == "short"
    await room.slash("Hanna", "table end", winner=said("<draw>"))
    assert (await room.table()).verdict == "draw"


async def test_rift_walker(room, said):
    await start(room, said, "riftwalker")
    await room.slash("Hanna", "roster add", text=said("Ada: <might> 6, <speed> 5, <mind> 8, <social> 7"))
    await room.slash("Nate", "foe add", name="Cultist", stats=said("<endurance> 9 <will> 8 <threat> 1"))
    for rolled, result in (("<pass>", "pass"), ("<fail>", "fail"), ("2 <successes>", "2 successes")):
        await room.slash("Hanna", "check", pool="might", rolled=said(rolled))
        assert (await room.services.store.head(room.channel.id)).rolls[0].faces == (result,)
    await room.slash("Hanna", "counter", name="XP", target=said("<party>"), by=2)
    await room.slash("Nate", "table set", setting="wounds", value=said("<off>"))
    table = await room.table()
    assert (table.foes[0].endurance, table.foes[0].will, table.settings.wounds) == (9, 8, "off")
    assert any(each.counters for each in table.markables())


async def test_riven(room, said):
    await start(room, said, "riven")
    await room.slash("Hanna", "roster add", text=said("Ada: <mettle> 2, <power> 3; Orc: <might> 2, <enemy>"))
    await room.slash("Hanna", "test", model="Ada", attribute=said("<arcana>"))
    assert (await room.services.store.head(room.channel.id)).rolls
    await room.slash("Hanna", "table end", winner=say(term("Enemy"), said.language))
    table = await room.table()
    assert table.sides()[table.verdict] == "Enemy"


async def test_fantos_from_a_workbook(room, said):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Mine")
    sheet.append(said("<Name> <Harvest> <War>").split())
    sheet.append(["Ada", 2, 3])
    book.save(content := io.BytesIO())
    await start(room, said, "fantos")
    await room.slash("Hanna", "roster add", file=("roster.xlsx", content.getvalue()))
    assert [(each.name, each.war) for each in (await room.table()).pieces] == [("Ada", 3)]


async def test_a_plain_tables_name_is_never_translated(room, said):
    await start(room, said, "plain")
    assert "**war**" in (await room.slash("Hanna", "table set", setting="name", value="war")).text
    await room.slash("Hanna", "table set", setting="name", value=said("<default>"))
    assert (await room.table()).settings.name == said("<default>")


async def test_a_roster_is_taken_in_its_readers_language_and_no_other(room):
    await room.slash("Hanna", "table new", game="fantos")
    text = Speaker("fr")("Ada: <war> 2")
    await room.refused("Hanna", "roster add", "no stat called", text=text)
    room.simulator.locales[room.member("Hanna").id] = "fr"
    await room.slash("Hanna", "roster add", text=text)
    assert (await room.table()).pieces[0].war == 2


async def test_a_cards_own_ability_keeps_its_name_at_an_english_table(room):
    name = Speaker("de").word("Arcane Surge")
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "adjust", stat="shards", to=9)
    await room.slash("Hanna", "consume", ability=name, model="Ada", type="legend", shards=1)
    assert name in room.newest("Hanna").text


@pytest.mark.parametrize("code", ["en", "de"])
async def test_prose_is_said_to_be_english_only_in_another_language(room, code):
    await room.slash("Hanna", "table new", game="riftwalker")
    await room.slash("Hanna", "table set", setting="language", value=code)
    await room.slash("Hanna", "roster add", text="Ada: might 6, speed 5, mind 8, social 7")
    language = language_for(code)
    for command, text, note in (
        ("foe define", "Hexe E 3 W 3 1-6 Krallen: Sie kratzt 2 Gegner mit d6 Schaden", _ONLY_ENGLISH),
        ("foe define", "Hexe Ausdauer 3", _ONLY_ENGLISH),
        ("power define", "Feuerball: verbrennt alles", _POWERS_IN_ENGLISH),
    ):
        answer = await room.slash("Hanna", command, text=text)
        assert (say(note, language) in answer.text) == (code != "en")
    assert (say(Text("Add a Power"), language) in answer.labels) == (code != "en")


def test_english_play_reads_no_catalogue():
    script = (
        "import sys; from tests.support.random_play import set_up\n"
        "from tests.support.cards import cards_of_random_play\n"
        "from engine.registry import GAMES; from engine.core.actions import Set\n"
        "for game in GAMES: list(cards_of_random_play(set_up(game, 0).do(Set(setting='dice', value='real')), 40))\n"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_counts_before_german_plurals_are_not_taken_for_a_numbered_list():
    read = read_roster("1 Ritter: Mettle 3+\n2 Wölfe: Mettle 4+", "riven", languages=[language_for("de")])
    assert ([each.count for each in read.lines], "2 Wölfe" in read.counts) == ([1, 2], True)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("rounds", [1, 3])
def test_a_conditions_length_and_pool_are_typed_as_its_card_prints_them(code, rounds):
    language = language_for(code)
    game = set_up("riven", 0).do(SetCondition(target="Knight", name=say(lasting("En feu", rounds), language)))
    assert game.table.pieces[0].rounds_left("En feu") == rounds
    typed = say(lasting(f"Zog -2 {say(term('mind'), language)}", rounds), language)
    [affliction] = set_up("riftwalker", 0).do(SetCondition(target="Knight", name=typed)).table.pieces[0].afflictions
    assert (affliction.condition.name, affliction.condition.pool, affliction.condition.rounds) == (
        "Zog",
        "mind",
        rounds,
    )


@pytest.mark.parametrize(
    ("name", "warns"),
    [
        ("Gelo por duas rodadas", True),
        ("Veneno por 2 turnos", True),
        ("Wirr bis zur nächsten Aktion", True),
        ("Brennend für 2 Züge", True),
        ("Gelé jusqu'au prochain tour", True),
        ("Bis auf die Haut nass", False),
        ("Knocked down", False),
    ],
)
def test_a_length_that_is_not_counted_is_warned_of_in_any_language(name, warns):
    for game in ("riven", "riftwalker"):
        assert ("I count only" in set_up(game, 0).do(SetCondition(target="Knight", name=name)).remarks) == warns


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("game", GAMES)
def test_a_rosters_example_is_read_as_it_is_printed(code, game):
    notation, language = GAMES[game].notation, language_for(code)
    printed = say(notation._example(lines=2), language)
    assert (printed != notation.example) == bool(notation.stats)
    assert read_roster(printed, game, languages=[language]).lines == read_roster(notation.example, game).lines


async def test_a_walkers_condition_is_told_in_the_tables_language(room):
    room.simulator.server_locale = "de"
    await room.slash("Ada", "table new", game="riftwalker")
    await room.slash("Ada", "roster add", text="Imp: might 5, speed 5, mind 5, social 5")
    told = (await room.slash("Ada", "condition", target="Imp", name="Zog -2 Geist für 2 Runden")).text.splitlines()[0]
    assert "Geist" in told and "für 2 Runden" in told
