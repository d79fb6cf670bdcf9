"""Where a reader stands within a move: whom the clause is about, and which outcome it hangs on."""

import re
from typing import Literal

from engine.riftwalker.notation.bestiary import Condition
from engine.riftwalker.notation.clauses import Fields
from engine.riftwalker.notation.prose.effects import _WEAKENED, PRONE
from engine.riftwalker.notation.prose.story import Clause, Outcome, Sort, Story
from engine.riftwalker.notation.prose.whom import HEAD

# `part` is something of the foe's, such as its tusks, `other` is another foe, and `thing` anything else.
Subject = Literal["walker", "foe", "part", "other", "thing"]
_JOINT = re.compile(r"(?:[ ,:()=\"→>]|->)*(?:(?:(?:and|or|else|otherwise|then|but|plus|also)\b|[+&] )[ ,:(]*)*")
_A_TRIGGER = re.compile(
    r"\[?(?:if|when|after(?! all)|once(?! per)|upon|next|at the (?:start|end)|reaction|trigger"
    r"|[^.;]*\b(?:whenever|(?:each|every) time))\b"
)
_STOP = re.compile(
    r"$|[,:()]| ?(?:→|[-=]>)|(?<!someone)(?<!anyone) else\b| (?!(?:and|or) (?:foes?|right|forth)\b)"
    r"(?:and|or|otherwise|then|but|plus|unless"
    r"|forcing|forces|requiring|requires"
    r"|calls for|who must|lest)\b"
    r"| (?:deals?|dealing|inflicts?|inflicting|does|doing|causes?|causing|for) (?=\d|d\d)"
    r"| (?=on an? (?:fail|succe|pass))| (?=as (?:it|he|she) (?:heals|regains|recovers|repairs|gains|summons) )"
)


class Thread:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.cursor = story.cursor
        self.outcome: Outcome | None = None
        # That of the sentences before.
        self.earlier_outcome: Outcome | None = None
        self.subject: Subject | None = None
        # As it is after “each creature”. Otherwise “it” is the foe.
        self.it_may_be_a_walker = False
        # Set by a check that cannot be applied, since the outcomes that follow are then that one's.
        self.is_lost = False
        # Whether this sentence has had an “if” or a “not”, on which the rest of it may depend.
        self.is_hedged = False
        self.is_either_way = False
        # Set by an opening sentence that says when the rest happens, as “When it dies, it bursts.” does.
        self.waits = False
        # Where this sentence starts.
        self.start = 0
        # This sentence's harms and tactics.
        self.effects: list[Clause] = []
        # The clause that the next words could still change.
        self.last: Clause | None = None
        # The words that join this clause to the one before, and whether a comma does.
        self.joint: list[str] = []
        self.has_a_comma = False

    @property
    def follows_the_check(self) -> bool:
        return self.last is not None and self.last.sort == "check"

    def start_a_sentence(self, start: int, end: int) -> None:
        was_unread = any(first == self.start for first, _ in self.story.unread) and not self.story.clauses
        self.waits |= was_unread and bool(_A_TRIGGER.match(self.cursor.lowered, self.start))
        self.start = self.cursor.at = start
        self.cursor.end = end
        self.earlier_outcome = self.outcome or self.earlier_outcome
        self.outcome = self.subject = self.last = None
        self.effects = []
        self.is_hedged = self.is_either_way = False

    def take_the_joint(self) -> bool:
        """Move past what joins two clauses, and return whether another follows."""
        joint = self._joint_here()
        self.cursor.at += len(joint)
        self.joint = re.findall(r"[a-z]+", re.sub(r"[+&]", "and", joint))
        self.has_a_comma = bool(set(joint) & set(",:→>"))
        return self.cursor.at < self.cursor.end

    def end_of_the_clause(self, start: int | None = None) -> int:
        cursor = self.cursor
        if start is None and self._joint_here():
            return cursor.at
        found = _STOP.search(cursor.lowered, (cursor.at if start is None else start) + 1, cursor.end)
        return found.start() if found else cursor.end

    def hang_on(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.subject = "walker"
        self.last = None

    def look_back(self, outcome: Outcome) -> None:
        """Hang this sentence's effects on an outcome that is named after them. A “, and” may shut some out."""
        for clause in self.effects:
            if ", and " not in self.cursor.lowered[clause.end : self.cursor.at]:
                clause.outcome = clause.outcome or outcome

    def add(self, sort: Sort, fields: Fields, start: int, *, is_loose: bool = False) -> Clause:
        outcome = None if sort == "check" else self.outcome
        # In “makes a check and takes d6 damage”, the damage comes either way.
        is_regardless = self.is_either_way or (self.follows_the_check and {"and", "then", "but"} & set(self.joint))
        clause = self.last = Clause(sort, fields, start, self.cursor.at, outcome, is_loose and not is_regardless)
        clause.is_void = self.waits or self.is_hedged or (self.is_lost and (sort == "harm" or outcome is not None))
        if sort == "check" and self._comes_next(start):
            # In “Deals d6 damage, then Might check”, the damage does not wait for it.
            for earlier in self.story.harms:
                earlier.is_loose = False
        # “Slowed, then Petrified” are stages.
        clause.is_void |= bool(
            clause.condition and "then" in self.joint and any(each.condition for each in self.effects)
        )
        self._take_as_a_gloss(clause)
        self.story.clauses.append(clause)
        if sort != "check":
            self.effects.append(clause)
        return clause

    def void_the_last(self) -> None:
        if self.last:
            self.last.is_void = True
            self.is_lost |= self.last.sort == "check"

    def _comes_next(self, start: int) -> bool:
        text = self.cursor.lowered
        is_joined = bool({"and", "then", "plus", "also"} & set(self.joint)) and not text.startswith("can be ", start)
        return is_joined or bool(re.match(rf"(?:{HEAD}) ", text[start:]))

    def _take_as_a_gloss(self, clause: Clause) -> None:
        """In “caught in the web (Stuck…)”, the brackets name the one condition that was just told."""
        told = self.effects[-1] if self.effects else None
        if not (told and told.condition and self.cursor.lowered.endswith("(", 0, clause.start)):
            return
        if not clause.condition:
            # The damage of “Burning (d4)” may come every round.
            clause.is_void = True
            return
        if told.is_void or told.condition.name == PRONE:
            return
        if told.condition == Condition(name=told.condition.name):
            self.story.shown.append((told.start, told.end))
        elif told.condition.name == _WEAKENED and clause.condition == Condition(name=clause.condition.name):
            # In “-1 to Speed (Slowed)”, the name is the GM's own for it.
            clause.change_condition(**vars(told.condition) | {"name": clause.condition.name})
            clause.start = told.start
        else:
            return
        clause.outcome = told.outcome
        self.effects.remove(told)
        self.story.clauses.remove(told)

    def _joint_here(self) -> str:
        found = _JOINT.match(self.cursor.lowered, self.cursor.at, self.cursor.end)
        return found[0] if found else ""
