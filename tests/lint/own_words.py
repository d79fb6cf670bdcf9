"""Our own names and lines that are stored in a game, each with a note for its translator."""

import re

from engine.forecast import creatures
from engine.registry import GAMES
from engine.riftwalker.notation.library import SCENES
from engine.riftwalker.notation.mending import _CONDITIONS
from engine.riftwalker.notation.powers import EFFECTS
from engine.riftwalker.party import READY_MADE, READY_MADE_POWERS
from engine.riven._mission_tables import _UNNAMED_BAND, BAND, band_of, our_tables
from engine.riven.ready_made import ENEMIES, HEROES
from engine.shared.layouts import LAYOUTS
from engine.shared.marks import USUAL_CONDITIONS

_MOVE = "A move's name, with no colon"
_CONDITION = "A condition's name: one word if it can be, and true of any gender"
_RULE = re.compile(r" \((?:[^()]*tests?|leader Down|\d+ rounds?|[+-]1 enemy)\)$")


def own_words():
    yield from _of_made_foes()
    yield from _of_missions()
    for scene in SCENES:
        yield scene.name, "A scene's name"
        yield scene.about, "What a scene is about"
        for move in scene.moves:
            yield move.name, _MOVE
            yield from _in_clauses("; ".join(move.clauses()))
    yield from ((name, "A ready-made Walker") for name in READY_MADE)
    yield "knocked prone", "A note on a move: what happens to a Walker, whatever their gender"
    yield from _in_clauses("; ".join(EFFECTS))
    for power in (power for powers in READY_MADE_POWERS.values() for power in powers.split(" | ")):
        name, _, clauses = power.partition(": ")
        yield name, "A Walker's Power, with no colon"
        yield from _in_clauses(clauses)
    yield from ((re.sub(r" \d$", "", name), "A ready-made RIVEN model") for name in (*HEROES, *ENEMIES, *_UNNAMED_BAND))
    yield from ((name, _CONDITION) for name in (*USUAL_CONDITIONS, *_CONDITIONS))
    for game in GAMES.values():
        yield from ((name, "A counter's name") for name in (*game.player_counters, *game.piece_counters))
    yield from ((each.name, "A marker on a map") for grid in LAYOUTS.values() for each in grid.markers)
    yield from ((name, "A clock's name") for name in ("Countdown", "Twist"))
    yield from ((name, "What is put on a foe and given no name") for name in ("Condition", "Power"))
    yield "Legacy", "A Fantos Legacy that was given no name"
    yield from (
        (name, "A Rivenstone model that was given no name") for name in ("Follower", "Veteran", "Champion", "Legend")
    )


def _in_clauses(clauses):
    yield from ((name, _CONDITION) for name in re.findall(r"condition ([A-Z]\w+)", clauses))
    yield from ((note, "What a controlled Walker must do") for note in re.findall(r"note ([^;]+)", clauses))


def _of_made_foes():
    yield "{nature} {kind}", "A made foe's name, as in Cinder Wolf. It must work for every kind, whatever its gender"
    yield "Lesser {name}", "The name of a made foe's follower, whatever its gender"
    for kind in (*creatures.KINDS, *creatures.PLAIN_KINDS):
        yield kind.name, "A kind of made foe"
        yield kind.follower, f"What a {kind.name} leads"
        yield from ((name, _MOVE) for name, _ in (*kind.attacks, kind.defence))
        if kind.about:
            yield kind.about, f"About a {kind.name}"
            yield kind.words, f"Other words that call for a {kind.name} in a typed name, with spaces between"
    for nature in (*creatures.NATURES, creatures.PLAIN_NATURE):
        yield nature.word, "A made foe's nature, which fills {nature} in {nature} {kind}"
        yield from ((name, _MOVE) for name, _ in (nature.attack, nature.defence, nature.special))
        yield from _in_clauses(nature.special[1])
    for word, others in creatures.NATURE_WORDS.items():
        yield others, f"Other words that call for {word} in a typed name, with spaces between"
    yield from ((each, "How a made foe fights") for each in creatures.MANNERS.values())
    moves = (*creatures.LOYALTIES, *(name for name, _ in creatures.LAST_ACTS), "Shield Its Own", "Call Another")
    yield from ((name, _MOVE) for name in moves)
    yield from ((name, _CONDITION) for name in ("Rattled", "Hindered"))


def _of_missions():
    for table in (*our_tables("fantasy"), *our_tables("sci-fi")):
        yield table.name, "The name of a table of missions"
        for row in table.rows:
            words, names = band_of(row.text) if table.name == BAND else (_RULE.sub("", row.text), ())
            yield words, table.name
            yield from ((name, "A model of an enemy band, with no comma") for name in names)
