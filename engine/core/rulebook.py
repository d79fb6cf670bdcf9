"""Which function applies each action, and which lists the ones that are legal."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from engine.base.model import Action
from engine.core.play import Play
from engine.core.table import TableT

ActionT = TypeVar("ActionT", bound=Action)


class Rule(Generic[TableT]):
    """mypy holds all three arguments to one sort of action, and the rule to its game's table.

    `legal` lists what someone at the table could start now, leaving open whatever `apply` would ask about.
    Cards call it with hidden numbers already veiled.
    """

    def __init__(
        self,
        sort: type[ActionT],
        apply: Callable[[Play[TableT], ActionT], None],
        legal: Callable[[TableT], Iterable[ActionT]],
    ) -> None:
        takes = inspect.get_annotations(apply).get("action")
        if isinstance(takes, type) and takes not in sort.__mro__:
            raise TypeError(f"{apply.__name__} is a rule for {takes.__name__}, not {sort.__name__}")
        self.sort: type[Action] = sort
        self._apply: Callable[[Play[TableT], Any], None] = apply
        self.legal: Callable[[TableT], Iterable[Action]] = legal

    def __call__(self, play: Play[TableT], action: Action) -> None:
        self._apply(play, action)


class Rulebook(dict[type[Action], Rule[TableT]]):
    def __init__(self, *rules: Rule[TableT]) -> None:
        for rule in rules:
            if self.setdefault(rule.sort, rule) is not rule:
                raise TypeError(f"{rule.sort.kind} has two rules")
