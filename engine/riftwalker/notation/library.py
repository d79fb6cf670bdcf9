"""The foes and encounters that a GM can draw on: their own, and the samples."""

import functools
from collections.abc import Callable, Iterable, Sequence
from importlib import resources

from engine.base._languages import CODES, own_words
from engine.base._own_names import as_named, spelling_in
from engine.base.errors import RuleError, line_error
from engine.base.names import Named, exactly, find_named, fold, unknown
from engine.base.wording import ENGLISH, Language, Text, sentences
from engine.riftwalker.notation.bestiary import Encounter, FoeType, Move, Troop, summoned
from engine.riftwalker.notation.statblock import Understood, parse_foes, understand_foes

_AUTHOR = "Matthew Davis"  # not a message
SAMPLE_CREDIT = Text("Sample foes by {author}", author=_AUTHOR)


def _shipped(file: str) -> tuple[FoeType, ...]:
    return tuple(foe for foe, _ in parse_foes(resources.files(__package__).joinpath(file).read_text("utf-8")))


SAMPLES = _shipped("samples.txt")
SCENES = _shipped("scenes.txt")
RITUAL = Encounter(
    name="ritual",
    troops=tuple(Troop(name=foe.name, count=count) for foe, count in zip(SAMPLES, (3, 2, 1, 1), strict=True)),
    types=SAMPLES,
)
# The rest of the samples' words are the author's.
_OURS_IN_SAMPLES = ("Shaken", "Stuck", "Controlled", "knocked prone")  # not a message


def _reworded(foe: FoeType, words: Callable[[str], str]) -> FoeType:
    """Return a stat block with `words` applied to each of its names and lines."""
    moves = tuple(_reworded_move(move, words) for move in foe.moves)
    return foe.but(name=words(foe.name), about=foe.about and words(foe.about), moves=moves)


def _reworded_move(move: Move, words: Callable[[str], str]) -> Move:
    return move.but(
        name=words(move.name),
        condition=move.condition and move.condition.but(name=words(move.condition.name)),
        tactics=tuple(each.but(foe=each.foe and words(each.foe)) for each in move.tactics),
        # The rules read an order, so it is notation.
        notes=tuple(each if each == move.order else words(each) for each in move.notes),
    )


def _translated(foe: FoeType, words: Callable[[str], str]) -> FoeType:
    return _reworded(foe, lambda english: words(english) if foe.scene or english in _OURS_IN_SAMPLES else english)


@functools.cache
def _shipped_in(language: Language) -> dict[str, FoeType]:
    """Return the samples and our scenes, by their English names."""
    words = functools.partial(own_words, language=language)
    return {foe.name: foe if language is ENGLISH else _translated(foe, words) for foe in (*SAMPLES, *SCENES)}


@functools.cache
def _in_every_language() -> tuple[FoeType, ...]:
    english = (*SAMPLES, *SCENES)
    return *english, *(_translated(foe, functools.partial(spelling_in, code)) for code in CODES for foe in english)


def _is_shipped(foe: FoeType) -> bool:
    return any(each.name == foe.name and each == foe for each in _in_every_language())


def _scene_called(name: str) -> FoeType | None:
    """Return a scene of ours in the language that it is named in, since a stat block finds it by that very name."""
    return exactly(name, (each for each in _in_every_language() if each.scene))


def with_samples(own: Iterable[FoeType], language: Language = ENGLISH) -> list[FoeType]:
    """Return the samples, our scenes and a GM's own foes, which take the place of any of the same name."""
    theirs = {fold(foe.name): foe for foe in own}
    ours = (theirs.get(fold(english), foe) for english, foe in _shipped_in(language).items())
    return list(({fold(foe.name): foe for foe in ours} | theirs).values())


def _find_foe(name: str, known: Sequence[FoeType]) -> FoeType:
    return find_named(as_named(name, known, (each.name for each in SCENES)), known, "foe")


def with_summons(foes: Iterable[FoeType], known: Sequence[FoeType]) -> tuple[FoeType, ...]:
    """Return these foes, then all that they can summon."""
    needed = list(foes)
    for foe in needed:
        for name in foe.summons:
            if summoned(name, needed):
                continue
            if (found := summoned(name, known) or _scene_called(name)) is None:
                raise RuleError(
                    Text(
                        "{foe} summons {other}, which is not defined. Add it with /foe define.",
                        foe=foe.name,
                        other=name,
                    )
                )
            needed.append(found)
    return tuple(needed)


def types_for(name: str, known: Sequence[FoeType]) -> tuple[FoeType, ...]:
    try:
        foe = _find_foe(name, known)
    except RuleError as problem:
        raise RuleError(sentences(str(problem), Text("/foe define makes your own."))) from None
    return with_summons([foe], known)


def define(text: str, own: Sequence[Named]) -> list[FoeType]:
    return [each.foe for each in understood_foes(text, own)]


def understood_foes(text: str, own: Sequence[Named]) -> list[Understood]:
    """Read stat blocks, and check that whatever they summon, serve or bring exists."""
    blocks = understand_foes(text, [each.name for each in (*SAMPLES, *own)])
    everyone: list[Named] = [*SAMPLES, *SCENES, *own, *(block.foe for block in blocks)]
    known = list({fold(each.name): each for each in everyone}.values())
    for foe, line, lines, _ in blocks:
        named = [(lines[move.low], each.verb, each.foe) for move in foe.moves for each in move.tactics]
        for number, verb, name in [*named, *((line, "add", each) for each in foe.brings)]:
            finds = exactly if verb in ("guard", "sacrifice") else summoned
            if name and not (finds(name, known) or _scene_called(name)):
                usage = Text("{word} takes a foe that is defined.", word=verb)
                raise line_error(number, sentences(usage, unknown(name, known, "foe")))
    return blocks
