"""A game played straight on the engine."""

import random
import zlib

import pytest

from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.core.actions import Join, NewTable
from engine.reducer import apply
from engine.rosters.reader import read_roster


def actor(name):
    return Actor(user=zlib.crc32(name.encode()), name=name, manager=name == "Manager")


class Sitting:
    def __init__(self, game=None, *players, seed=0):
        self.table, self.events, self.rolls = None, (), ()
        self.players = players or ("Hanna",)
        self.random = random.Random(seed)
        if game:
            self.do(NewTable(game=game))
            for name in self.players[1:]:
                self.do(Join(), name)

    def do(self, action, by=None):
        outcome = apply(self.table, actor(by or self.players[0]), action, lambda _, sides: self.random.randrange(sides))
        # Storage validates every state, so a rule that breaks an invariant fails here too.
        self.table = outcome.table.validated(self.table)
        assert self.table == outcome.table == type(self.table).model_validate_json(self.table.model_dump_json())
        self.events, self.rolls = outcome.events, outcome.rolls
        return self

    def refuses(self, action, reason, by=None):
        with pytest.raises(RuleError, match=reason) as refusal:
            self.do(action, by)
        return refusal.value

    def answer(self, action, label, by=None):
        """Take one of the ways forward that an action is refused with."""
        options = self.refuses(action, None, by).options
        return self.do(next(each.action for each in options if each.label == label), by)

    def roster(self, text, by=None):
        return self.do(read_roster(text, self.table.game), by)

    def __getitem__(self, name):
        [thing] = [each for each in self.table.things() if name in (each.name, self.table.label(each))]
        return thing

    def event(self, sort):
        return next(each for each in self.events if isinstance(each, sort))

    @property
    def remarks(self):
        return " ".join(getattr(each, "text", "") for each in self.events)
