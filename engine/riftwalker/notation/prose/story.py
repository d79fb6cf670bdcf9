"""What has been read of a move so far, clause by clause, and the move that it comes to."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from engine.base.errors import RuleError
from engine.base.text import _lower
from engine.riftwalker.notation.bestiary import MOST_NOTES, Condition, Pool, Tactic
from engine.riftwalker.notation.clauses import Fields, read_amount
from engine.riftwalker.notation.prose._flavour import Need
from engine.riftwalker.notation.prose.cursor import Cursor, Span
from engine.riftwalker.notation.prose.effects import PRONE
from engine.riftwalker.notation.prose.whom import Aim

Outcome = Literal["failure", "pass"]
Sort = Literal["check", "harm", "tactic"]
_MOST_CONDITIONS = 2
_SEVERAL = re.compile(
    r"(?:those|each(?! target| victim)|apiece|all|both|any|whoever|(?:the |its )?victims|the targets)\b"
)
_BETWEEN_CLAUSES = re.compile(r"[\W]*(?:(?:and|or|else|otherwise|then|but|plus)\W+)*")


@dataclass(eq=False)
class Clause:
    """A check, a harm to a Walker, or a tactic. One that is void has no effect, and is marked."""

    sort: Sort
    fields: Fields
    start: int
    end: int
    outcome: Outcome | None = None
    # Whether a harm that names no outcome may be taken to follow a failure, as in “Speed check, d6 damage”.
    is_loose: bool = False
    # Whether it is unclear that a tactic hangs on no outcome.
    is_open: bool = False
    is_void: bool = False

    @property
    def condition(self) -> Condition | None:
        holder = self.fields.get("tactic")
        found: Condition | None = holder.condition if holder else self.fields.get("condition")
        return found

    def change_condition(self, **changes: object) -> None:
        assert self.condition is not None
        condition = self.condition.but(**changes)
        holder = self.fields.get("tactic")
        self.fields |= {"tactic": holder.but(condition=condition)} if holder else {"condition": condition}


@dataclass
class Story:
    cursor: Cursor
    # Those of a check in the notation.
    given_pools: tuple[Pool, ...] = ()
    # The names of the fields that the move has in the notation.
    given: Collection[str] = ()
    clauses: list[Clause] = field(default_factory=list)
    # Who the check is said to be for, and who is only mentioned in passing.
    aims: list[tuple[Aim, Span]] = field(default_factory=list)
    mentions: list[tuple[Aim, Span]] = field(default_factory=list)
    # What the check is for, as in “to stay on their feet”. With no harm named, this is all that tells the stakes.
    purposes: list[Span] = field(default_factory=list)
    # Words that are description only if the move has what each needs.
    descriptions: list[tuple[Span, set[Need]]] = field(default_factory=list)
    # Where a pass is said to halve damage that is yet to be told.
    halves: list[Span] = field(default_factory=list)
    unread: list[Span] = field(default_factory=list)
    shown: list[Span] = field(default_factory=list)

    @property
    def check(self) -> Clause | None:
        return next((each for each in self.clauses if each.sort == "check" and not each.is_void), None)

    @property
    def pools(self) -> tuple[Pool, ...]:
        pools: tuple[Pool, ...] = self.check.fields["pools"] if self.check else self.given_pools
        return pools

    @property
    def harms(self) -> list[Clause]:
        return [each for each in self.clauses if each.sort == "harm" and not each.is_void]

    @property
    def damages(self) -> list[Clause]:
        return [each for each in self.harms if "damage" in each.fields]

    def fields(self) -> Fields:
        """Return the move's fields, with all that is void or left over among its `unread`."""
        fields: Fields = dict(self.check.fields) if self.check else {}
        if self.pools:
            fields |= self._targets()
        else:
            self.unread += [span for aim, span in self.aims if aim.targets]
        self._settle_outcomes(fields.get("targets", 1))
        notes = [note for each in self.harms for note in each.fields.get("notes", ())]
        fields |= self._damage() | self._push() | self._conditions(notes) | {"tactics": self._tactics()}
        if self.halves and "damage" in fields:
            fields["half_on_a_pass"] = True
        else:
            self.unread += self.halves
        self.unread += [(each.start, each.end) for each in self.clauses if each.is_void]
        if not self.harms and not self.unread:
            self.unread += self.purposes
        for span, needs in self.descriptions:
            (self.shown if needs <= self._has(span, fields) else self.unread).append(span)
        notes += self._texts(self.shown)
        return fields | {"notes": _few(notes), "unread": _few(self._texts(self.unread))}

    def _has(self, description: Span, fields: Fields) -> set[str]:
        """Return what the move has that can account for a description."""
        clauses = [each for each in self.clauses if not each.is_void]
        tactics: tuple[Tactic, ...] = fields["tactics"]
        has: dict[str, object] = {
            "rule": self.given or any(each.start >= description[1] for each in self.clauses),
            "check": self.pools,
            "boon": not self.pools,
            "stakes": self.harms or any(each.outcome for each in clauses),
            "targets": not self.pools or "targets" in fields or "targets" in self.given,
            "ward": "tactics" in self.given or any(map(_serves_another, tactics)),
            "state": "condition" in fields or "push" in fields,
            "push": "push" in fields,
            "prone": any(each.condition and each.condition.name == PRONE for each in self.harms),
            "two": fields.get("targets") == 2,
            "three": fields.get("targets") == 3,
            "piercing": "ignores_armour" in fields,
        }
        return {name for name, is_so in has.items() if is_so} | {each.verb for each in tactics}

    def _targets(self) -> Fields:
        named = [each for each in self.aims if each[0].targets] or self.mentions
        sizes = {aim.targets for aim, _ in named}
        # “Breathes in a cone. Each creature must…” is for those in the cone.
        limits = [each for each in self.mentions if each[0].targets in ("picked", "near")]
        if sizes == {"all"} and limits:
            named = limits
            sizes = {aim.targets for aim, _ in named}
        # In “bites one Walker and claws one Walker”, they may be two.
        is_counted_twice = sum(isinstance(aim.targets, int) for aim, _ in self.mentions) > 1
        if len(sizes) > 1 or is_counted_twice:
            self.unread += [span for _, span in named]
            return {"targets": "picked"}
        for aim, span in named:
            if aim.targets == "picked":
                (self.unread if aim.is_doubtful else self.shown).append(span)
        if sizes:
            return {"targets": sizes.pop()}
        # “Those who fail” are several, and nothing says how many.
        several = [span for _, span in self.aims if _SEVERAL.match(self.cursor.lowered, span[0])]
        if not several or "targets" in self.given:
            return {}
        self.unread += several
        return {"targets": "picked"}

    def _settle_outcomes(self, targets: object) -> None:
        """Void each clause that hangs on an outcome which the rules cannot hang it on."""
        has_a_failure = any(each.outcome == "failure" for each in self.clauses)
        for clause in self.clauses:
            if clause.sort == "harm":
                follows_a_failure = clause.outcome == "failure" or (
                    clause.is_loose and not clause.outcome and not has_a_failure
                )
                clause.is_void |= not (self.pools and follows_a_failure)
            elif clause.sort == "tactic" and not clause.outcome:
                clause.is_void |= clause.is_open
            elif clause.sort == "tactic":
                # With several targets, it could be once or for each.
                can_hang = self.pools and targets == 1 and clause.fields["tactic"].verb not in ("guard", "sacrifice")
                clause.is_void |= not can_hang

    def _damage(self) -> Fields:
        """Add up the damage. Any that goes elsewhere than the first is void."""
        fields: Fields = {}
        for clause in self.damages:
            own = dict(clause.fields)
            if (own["damaged_pool"],) == self.pools:
                own["damaged_pool"] = None
            if not fields:
                fields = own
            elif own | {"damage": None} != fields | {"damage": None}:
                clause.is_void = True
            else:
                try:
                    fields["damage"] = read_amount(f"{fields['damage']}+{own['damage']}", "damage")
                except RuleError:
                    clause.is_void = True
        return fields

    def _push(self) -> Fields:
        pushes = [each for each in self.harms if "push" in each.fields]
        for clause in pushes[1:]:
            clause.is_void = True
        return pushes[0].fields if pushes else {}

    def _conditions(self, notes: list[str]) -> Fields:
        clauses = [each for each in self.harms if each.condition]
        prone = [each for each in clauses if each.condition == Condition(name=PRONE)]
        if any(self.cursor.typed(each.start, each.end).endswith(" down") for each in clauses if each not in prone):
            # Being stuck down includes being prone, as in the article's own move.
            notes += [self.cursor.typed(each.start, each.end) for each in prone]
            clauses = [each for each in clauses if each not in prone]
        for clause in clauses[_MOST_CONDITIONS:]:
            clause.is_void = True
        return dict(zip(("condition", "second_condition"), (each.condition for each in clauses), strict=False))

    def _tactics(self) -> tuple[Tactic, ...]:
        tactics: dict[str, Tactic] = {}
        for clause in (each for each in self.clauses if each.sort == "tactic" and not each.is_void):
            tactic = clause.fields["tactic"].but(on=clause.outcome)
            clause.is_void = tactics.setdefault(tactic.verb, tactic) != tactic
        return tuple(tactics.values())

    def _texts(self, spans: list[Span]) -> list[str]:
        """Return the text of some spans, with those joined that only a word such as “and” parts."""
        text = self.cursor.text
        joined: list[Span] = []
        for start, end in sorted(spans):
            gap = text[joined[-1][1] : start] if joined else ";"
            if ";" not in gap and _BETWEEN_CLAUSES.fullmatch(_lower(gap)):
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        return list(filter(None, (_with_its_brackets(self.cursor.typed(*span)) for span in joined)))


def _serves_another(tactic: Tactic) -> bool:
    is_for_another = tactic.verb != "summon" and (tactic.foe or tactic.whom not in (None, "self"))
    return bool(is_for_another or tactic.verb in ("guard", "sacrifice"))


def _with_its_brackets(text: str) -> str:
    return text + ")" * (text.count("(") - text.count(")"))


def _few(texts: list[str]) -> tuple[str, ...]:
    return tuple(texts if len(texts) <= MOST_NOTES else [*texts[: MOST_NOTES - 1], " … ".join(texts[MOST_NOTES - 1 :])])
