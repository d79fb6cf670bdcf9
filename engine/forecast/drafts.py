"""A made encounter at any strength: one idea, and a ladder of small steps up from its weakest form."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from engine.base._languages import own_words
from engine.base.errors import RuleError
from engine.base.limits import NAME_LENGTH
from engine.base.names import fold, valid_name
from engine.base.wording import ENGLISH, Language, Text
from engine.core.play import capped
from engine.dice.rolling import Chance
from engine.forecast.creatures import (
    KINDS,
    LAST_ACTS,
    LOYALTIES,
    MANNERS,
    NATURE_WORDS,
    NATURES,
    PLAIN_KINDS,
    PLAIN_NATURE,
    Kind,
    Nature,
    Role,
)
from engine.riftwalker.notation.bestiary import MOST_FOES, Encounter, FoeType, Troop
from engine.riftwalker.notation.library import _reworded, define, understood_foes, with_samples, with_summons
from engine.riftwalker.notation.statblock import Understood

ItemT = TypeVar("ItemT")
_DAMAGES = ("1d4", "1d6", "1d6+1", "1d6+2", "2d6", "2d6+1", "2d6+2", "3d6", "3d6+2", "4d6", "5d6", "6d6")
# How many steps each thing can go up, which keeps to the article's ranges: 6d6, Threat 6 and 6 actions.
_LEADER = {"body": 30, "spirit": 30, "threat": 6, "actions": 5, "damage": len(_DAMAGES) - 1, "targets": 2}
_FOLLOWERS = {"follower body": 14, "follower damage": 5, "follower threat": 2}  # not a message
# The most followers that each role can grow to.
_RETINUES = {"brute": (0, 0, 4), "hunter": (0, 4), "controller": (0, 4), "summoner": (4, 8), "swarm": (8,)}
# What makes a fight dangerous comes earlier than what makes it long.
_EARLINESS = {  # not a message
    "damage": 1.4,
    "actions": 1.3,
    "targets": 1.3,
    "follower damage": 1.4,
    "body": 0.8,
    "spirit": 0.8,
    "threat": 0.8,
    "follower body": 0.7,
}
_COUNT = re.compile(r"^([^:\n]{1,40}) [x×](\d{1,3})[ \r]*$", re.M)
_OFFENCE = ("damage", "actions", "targets", "follower damage")  # not a message
_NAME = "{nature} {kind}"
_LESSER = "Lesser {name}"  # not a message
# Shorter words turn up inside others by chance.
_LEAST_OF_A_COMPOUND = 4
_LEAST_TRACK = 6
_WEAKER_FOR_FEW = 3
_SLIGHT_DAMAGES = ("1", "1d3")
_NEXT_POOLS = {  # not a message
    "might": ("speed", "mind", "social"),
    "speed": ("might", "social", "mind"),
    "mind": ("social", "might", "speed"),
    "social": ("mind", "speed", "might"),
}
_DEFENCES = {"barrier": "barrier 1d6 self", "heal": "heal 1d6", "threat": "threat +1"}  # not a message
# The usual ones would undo more than a lone Walker can do in a round.
_DEFENCES_FOR_FEW = {"barrier": "barrier 2 self", "heal": "heal 1", "threat": "barrier 1 self"}  # not a message


class _Attack(NamedTuple):
    """How an attack differs from the plain one: steps of damage, further targets, and clauses."""

    harder: int = 0
    wider: int = 0
    clauses: str = "damage {}"  # not a message
    check: str = ""


_ATTACKS: dict[Role, tuple[_Attack, _Attack, _Attack]] = {  # not a message
    "brute": (_Attack(2), _Attack(0, 0, "damage {}; push 1"), _Attack()),
    "hunter": (_Attack(check=" -1"), _Attack(-1, 0, "damage {} past armour"), _Attack()),
    "controller": (
        _Attack(0, 0, "damage {}; condition Rattled -1 until next round"),
        _Attack(-1, 1, "damage {}; condition Hindered -2 until next action"),
        _Attack(),
    ),
    "summoner": (_Attack(), _Attack(-1), _Attack()),
    "swarm": (_Attack(-1, 2), _Attack(-1, 1), _Attack()),
}


@dataclass(frozen=True)
class Idea:
    name: str
    kind: Kind
    nature: Nature
    loyalty: str
    last_act: tuple[str, str]
    # Whether its Endurance is the higher of its two tracks.
    is_sturdy: bool
    has_followers: bool
    ladder: tuple[str, ...]
    is_for_few: bool = False
    # How many pools each attack offers. With more, Walkers are worn down further before the critical wounds begin.
    pools: int = 1
    # Its kind and nature stay in English, and its stat blocks are in this.
    language: Language = ENGLISH

    @property
    def role(self) -> Role:
        """Its kind's role. A summoner with nobody to summon is a controller."""
        return "controller" if self.kind.role == "summoner" and not self.has_followers else self.kind.role

    @property
    def follower(self) -> str:
        name = _name_of(self.nature, self.kind.follower, self.language)
        lesser = own_words(_LESSER, self.language).format(name=name)
        return name if fold(name) != fold(self.name) else lesser[:NAME_LENGTH]


def _name_of(nature: Nature, kind: str, language: Language) -> str:
    template = own_words(_NAME, language)
    return template.format(nature=own_words(nature.word, language), kind=own_words(kind, language))[:NAME_LENGTH]


def new_idea(chance: Chance, name: str | None = None, unlike: Sequence[str] = (), language: Language = ENGLISH) -> Idea:
    """Draw an idea that shares no word with the names in `unlike`, while the tables have others left."""

    def pick(items: Sequence[ItemT]) -> ItemT:
        return items[chance("idea", len(items))]

    used = {word for each in unlike for word in each.split()}
    if name:
        kinds = {each: (each.name, each.words) for each in KINDS}
        comes_first = own_words(_NAME, language).startswith("{kind}")
        kind = pick(_called_for(name, kinds, language, first=comes_first) or PLAIN_KINDS)
        natures = {each: (each.word, NATURE_WORDS[each.word]) for each in NATURES}
        nature = pick(_called_for(name, natures, language) or [PLAIN_NATURE])
    else:
        kind = pick([each for each in KINDS if each.name not in used] or KINDS)
        fitting = [each for each in NATURES if each.defence[1] != kind.defence[1]]
        nature = pick([each for each in fitting if each.word not in used] or fitting)
    retinue = pick([each for each in _RETINUES[kind.role] if each or nature.special[1] != "summon"])
    steps = _LEADER | (_FOLLOWERS | {"followers": retinue - 1} if retinue else {})
    # Each thing's steps are spread up the ladder, from a start of its own.
    starts = {thing: (1 + chance("idea", 9)) / 10 for thing in steps}
    ladder = sorted(
        (((step + starts[thing]) / most) ** _EARLINESS.get(thing, 1), thing)
        for thing, most in steps.items()
        for step in range(most)
    )
    return Idea(
        name=valid_name(name) if name else _name_of(nature, kind.name, language),
        kind=kind,
        nature=nature,
        loyalty=pick(LOYALTIES),
        last_act=pick(LAST_ACTS),
        is_sturdy=pick((True, False)),
        has_followers=bool(retinue),
        ladder=tuple(thing for _, thing in ladder),
        language=language,
    )


def _called_for(
    name: str, names_and_words: dict[ItemT, tuple[str, str]], language: Language, *, first: bool = False
) -> list[ItemT]:
    """Return what the last telling word of a name calls for: a Dragon Priest is a priest.

    With `first`, a name in the language's own words is read from its start: so is a Prêtre dragon.
    """
    typed = re.findall(r"\w+", fold(name))
    calls = {item: set(fold(" ".join(each)).split()) for item, each in names_and_words.items()}
    native = {item: _native_words(*each, language) for item, each in names_and_words.items()}
    in_english = set().union(*calls.values())
    in_its_own = set().union(*native.values())
    typed = [part for word in typed for part in ([word] if word in in_english else _parts_of(word, in_its_own))]
    is_native = not (in_its_own - in_english).isdisjoint(typed)
    for word in typed if is_native and first else reversed(typed):
        if found := [item for item in calls if word in calls[item] or (is_native and word in native[item])]:
            return found
    return []


def _native_words(name: str, others: str, language: Language) -> set[str]:
    """Return a language's own words for a kind or a nature, without such as the “de” in its name."""
    if language is ENGLISH:
        return set()
    telling = [each for each in re.findall(r"\w+", own_words(name, language)) if len(each) > 3 or each.istitle()]
    return set(map(fold, [*telling, *own_words(others, language).split()]))


def _parts_of(word: str, known: set[str]) -> list[str]:
    """Return the known words that a compound such as Feuerdrache starts and ends with."""
    cuts = range(_LEAST_OF_A_COMPOUND, len(word))
    ends = [*(word[:size] for size in cuts), *(word[-size:] for size in cuts)]
    return [word] if word in known else [each for each in ends if each in known]


def offence_first(idea: Idea, level: int) -> Idea:
    """Reorder the ladder past a level, so that the foes hit as hard as they can before they get any tougher."""
    later = sorted(idea.ladder[level:], key=lambda step: step not in _OFFENCE)
    return replace(idea, ladder=(*idea.ladder[:level], *later))


def for_few(idea: Idea) -> Idea:
    """Return the idea for a Walker or two: it starts weaker, fights alone, and gains Threat last."""
    steps = sorted((step for step in idea.ladder if step in _LEADER), key=lambda step: step == "threat")
    nature = idea.nature
    if nature.special[1].startswith(("summon", "heal", "threat")):
        nature = nature._replace(special=(nature.special[0], "check random; damage"))  # not a message
    ladder = (*("damage", "body", "spirit") * len(_SLIGHT_DAMAGES), "body", "spirit", *steps)
    return replace(idea, nature=nature, is_for_few=True, has_followers=False, ladder=ladder)


def without_step(idea: Idea, level: int) -> Idea:
    """Put off the step that follows a level, and the others of its sort, to the top of the ladder."""
    later = sorted(idea.ladder[level:], key=lambda step: step == idea.ladder[level])
    return replace(idea, ladder=(*idea.ladder[:level], *later))


def encounter_at(idea: Idea, level: int) -> Encounter:
    """Build the encounter at a level. Each stat has a fixed number, so the fight is the one that was forecast."""
    grown = Counter(idea.ladder[:level])
    english = replace(idea, language=ENGLISH)
    lines = _leader(english, grown)
    if idea.has_followers:
        lines += _follower(english, grown)
    # A GM's own name could be read as stats or a heading, so it goes on after the reading.
    leader, *followers = (_in_its_language(each, idea) for each in define("\n".join(lines), []))
    troops = [
        Troop(name=idea.name, count=1),
        *(Troop(name=each.name, count=1 + (idea.role == "swarm") + grown["followers"]) for each in followers),
    ]
    return Encounter(name=idea.name, troops=tuple(troops), types=(leader.but(name=idea.name), *followers))


def _in_its_language(foe: FoeType, idea: Idea) -> FoeType:
    if idea.language is ENGLISH:
        return foe
    english = replace(idea, language=ENGLISH)
    whole = {english.follower: idea.follower, _about(english): _about(idea)}
    return _reworded(foe, lambda words: whole.get(words) or own_words(words, idea.language))


def _about(idea: Idea) -> str:
    lines = (idea.kind.about if idea.role == idea.kind.role else "", MANNERS[idea.role])
    return " ".join(own_words(each, idea.language) for each in lines if each)


def _leader(idea: Idea, grown: Counter[str]) -> list[str]:  # not a message
    kind = idea.kind
    nature = idea.nature
    damages = (*(_SLIGHT_DAMAGES if idea.is_for_few else ()), *_DAMAGES)
    damage = damages[grown["damage"]]
    least = _LEAST_TRACK - (_WEAKER_FOR_FEW if idea.is_for_few else 0)
    tracks = [least + grown["body"], least - 2 + grown["spirit"]]
    endurance, will = map(_track, tracks if idea.is_sturdy else reversed(tracks))
    lines = ["Leader", f"E {endurance} W {will} T {grown['threat']} A {1 + grown['actions']}"]
    lines.append(f"About: {_about(idea)}")
    attacks = zip((*kind.attacks, nature.attack), _ATTACKS[idea.role], strict=True)
    for face, ((name, pools), attack) in enumerate(attacks, 1):
        targets = 1 + attack.wider + (grown["targets"] if face == 2 else grown["targets"] // 2)
        # At the foot of the ladder nothing hits harder, so that an easy fight can be had.
        harder = min(attack.harder, grown["damage"])
        # One great blow would end a lone Walker's hard fight before it had cost much.
        step = grown["damage"] + (min(harder, 0) if idea.pools == len(_NEXT_POOLS) else harder)
        clauses = attack.clauses.format(damages[capped(step, len(damages) - 1)])
        lines.append(f"{face} {name}: check {_spread(pools, idea)}{attack.check}; targets {targets}; {clauses}")
    for face, (name, verb) in enumerate((kind.defence, nature.defence), 4):
        lines.append(f"{face} {name}: {(_DEFENCES_FOR_FEW if idea.is_for_few else _DEFENCES)[verb]}")
    name, clauses = nature.special
    if idea.role == "summoner":
        lines[-1] = "5 Shield Its Own: barrier 2 all"
        name, clauses = nature.special if clauses == "summon" else ("Call Another", "summon")
    return [
        *lines,
        f"6 {name}: {clauses.replace('damage', f'damage {damage}').replace('summon', f'summon {idea.follower}')}",
    ]


def _follower(idea: Idea, grown: Counter[str]) -> list[str]:  # not a message
    track = _track(2 + grown["follower body"])
    damage = f"damage {_DAMAGES[grown['follower damage']]}"
    attack, pools = idea.nature.attack
    last_act, clauses = idea.last_act
    return [
        idea.follower,
        f"E {track} W {track} T {grown['follower threat']} A 1",
        f"1-3 {attack}: check {_spread(pools, idea)}; {damage}",
        f"4-5 {idea.loyalty}: guard",
        f"6 {last_act}: {clauses.replace('damage', damage)}",
    ]


def _spread(pools: str, idea: Idea) -> str:
    own = pools.split("/")
    offered = list(dict.fromkeys([*own, *_NEXT_POOLS[own[0]]]))
    return "/".join(offered[: max(idea.pools, len(own))])


def _track(value: int) -> str:
    """Write a track with the dice whose average is nearest, of those that can show it."""
    return f"{min(6, max(1, round(value / 3.5)))}d6 ({value})"


def as_text(encounter: Encounter) -> str:
    """Write stat blocks to edit, with a count after the name of each foe that comes in numbers."""
    counts = {troop.name: troop.count for troop in encounter.troops}
    blocks = [each for each in encounter.types if each.name in counts]
    return "\n\n".join(
        str(each.but(name=f"{each.name} x{counts[each.name]}") if counts[each.name] > 1 else each) for each in blocks
    )


def from_text(text: str, own: Sequence[FoeType]) -> tuple[Encounter, list[Understood]]:
    counts = {fold(found[1]): int(found[2]) for found in _COUNT.finditer(text)}
    blocks = understood_foes(_COUNT.sub(r"\1", text), own)
    foes = [each.foe for each in blocks]
    sizes = [counts.get(fold(foe.name), 1) for foe in foes]
    if not all(sizes) or sum(sizes) > MOST_FOES:
        raise RuleError(
            Text("A fight holds {most} living foes, and a count after a name starts at x1.", most=MOST_FOES)
        )
    troops = tuple(Troop(name=foe.name, count=size) for foe, size in zip(foes, sizes, strict=True))
    return Encounter(name=foes[0].name, troops=troops, types=with_summons(foes, with_samples([*own, *foes]))), blocks
