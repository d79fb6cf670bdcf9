"""Roster lines that were pasted into an option, where Discord turns each line break into a space."""

import re
from collections.abc import Collection, Iterator

from engine.base.errors import RuleError
from engine.base.names import fold, meant_by
from engine.base.text import quoted
from engine.base.wording import Text, sentences

AFTER_A_NAME = re.compile(r"[:：]| [-–—] ")
USE_THE_FORM = Text(
    "Discord takes the line breaks out of an option. Use the form, which is /roster add alone, or a file."
)
_LOOKS_AHEAD = 800


def pieces_in(
    text: str, stats: Collection[str], words: Collection[str], may_be_flattened: bool, type_label: str = "type"
) -> Iterator[str]:
    """Part pieces whose line break has become a space: after one's stats come another's name and stats."""
    stat = "|".join(each.replace(" ", "[ _-]") for each in stats)
    word = "|".join(words) or "(?!)"
    one = rf"(?:(?:{stat}) ?[:=]? ?[+−-]?\d+(?:\.\d+)?\+?|(?:(?:{type_label}) ?[:=]? ?)?(?:{word}))(?![^\W_])"
    run = re.compile(rf" ?(?:[ ,.|/·-]*(?P<last>{one}))+", re.I)
    while text:
        head = text[:_LOOKS_AHEAD]
        runs = [run.match(head, split.end()) for split in AFTER_A_NAME.finditer(head)]
        first = next(filter(None, runs), None)
        split = first and AFTER_A_NAME.search(head, first.end() + 3)
        if not first or not split or not (run.match(head, split.end()) or _is_a_slip(head[split.end() :], stats)):
            break
        between = head[first.end() : split.start()]
        if not _starts_a_name(first, between, [*stats, *words]):
            # “Knight: Champion of Light” is a name.
            if may_be_flattened and not (first[0].istitle() and re.fullmatch(r"( [a-z]+)+( \D+)?", between)):
                problem = Text(
                    "I cannot tell where the stats end and the next name starts in {typed}. "
                    "Check its spelling, and put ; between pieces.",
                    typed=quoted(first["last"] + between),
                )
                raise RuleError(sentences(problem, USE_THE_FORM))
            break
        yield text[: first.end()]
        text = re.sub(r"^(?:[ .•·–—-]|\* )+", "", text[first.end() :])
    if text:
        yield text


def _is_a_slip(text: str, stats: Collection[str]) -> bool:
    found = re.match(r" ?([a-z]+) \d", fold(text))
    return bool(found and meant_by(found[1], stats))


def _starts_a_name(stats: re.Match[str], between: str, terms: list[str]) -> bool:
    """Whether it is certain that what follows these stats is the next piece's name, whole."""
    if re.match(r"\.? [•·*–—-] ", between):
        return True
    name = between.lstrip(". ")
    last = stats["last"]
    if not re.match(r"\.? [^\s(\[]", between) or re.search(r"\D \d+\+?,? [^x×(]", name):
        return False
    if name[0].islower() and meant_by(fold(name).split()[0].strip(","), terms):
        return False
    # A word such as Veteran could as well start the name.
    is_set_off = stats.string[: stats.start("last")].rstrip().endswith(",") or not last.isalpha() or last.islower()
    is_alone = stats[0].strip() == last
    return (is_set_off or is_alone) and not (last.isalpha() and name[0].islower())
