"""Many fights from one start, and what they add up to."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from engine.dice.rolling import Chance
from engine.forecast.playout import Fight, Playout, Stage, Stall

Difficulty = Literal["easy", "fair", "hard", "deadly"]
# The share of the party's pools lost in the median fight at which each begins. These are ours, not the author's.
LEAST_LOST: dict[Difficulty, float] = {"easy": 0, "fair": 0.10, "hard": 0.25, "deadly": 0.45}
DEADLY_WIN_CHANCE = 0.75
MOST_UNDECIDED = 0.1
_Z = 1.96
# The margin that a forecast promises for the chance to win.
_CLOSE_ENOUGH = 0.05
# The median needs its own number of fights, and more while it could still lie in either of two bands.
_FEWEST_FIGHTS = 100
_FEWEST_IN_DOUBT = 120
NumberT = TypeVar("NumberT", int, float)


class Spread(NamedTuple):
    """Eight fights in ten fall between `low` and `high`."""

    low: float
    middle: float
    high: float


def spread_of(values: Sequence[NumberT]) -> Spread:
    ordered = sorted(values)
    return Spread(ordered[len(ordered) // 10], statistics.median_low(ordered), ordered[-1 - len(ordered) // 10])


@dataclass
class Forecast:
    """Its figures need at least one fight."""

    stage: Stage
    fights: list[Fight] = field(default_factory=list)
    wins: int = 0
    _playing: Playout | None = None

    def step(self, chance: Chance) -> None:
        self._playing = self._playing or Playout.of(self.stage, chance)
        if fight := self._playing.step(chance):
            self.add(self.stage, fight)
            self._playing = None

    @property
    def next_stage(self) -> Stage:
        """What to play, for whoever plays the fights elsewhere and then calls `add`."""
        return self.stage

    def add(self, stage: Stage, fight: Fight) -> None:
        """Count a fight, if it was played from this forecast's stage."""
        if stage is self.stage:
            self.fights.append(fight)
            self.wins += 1 if fight.result == "won" else 0

    @property
    def is_done(self) -> bool:
        if self._playing or len(self.fights) < _FEWEST_FIGHTS or self.margin > _CLOSE_ENOUGH:
            return False
        return len(self.fights) >= _FEWEST_IN_DOUBT or not self._is_in_doubt()

    def _is_in_doubt(self) -> bool:
        """Return whether another difficulty lies within the 95% margins of the losses or the median's cost."""
        if abs(self.loss_chance - (1 - DEADLY_WIN_CHANCE)) <= self.margin:
            return True
        count = len(self.fights)
        cheaper = (sum(fight.share_lost < least for fight in self.fights) for least in LEAST_LOST.values())
        return any(abs(each - count / 2) <= _Z * math.sqrt(count) / 2 for each in cheaper)

    @property
    def win_chance(self) -> float:
        return self.wins / len(self.fights)

    @property
    def loss_chance(self) -> float:
        """An undecided fight is no loss."""
        return sum(fight.result == "lost" for fight in self.fights) / len(self.fights)

    @property
    def stall(self) -> Stall | None:
        """Return the usual reason that fights stay undecided, where over a tenth do."""
        if self.undecided <= MOST_UNDECIDED:
            return None
        return statistics.mode(fight.stall for fight in self.fights if fight.result is None)

    @property
    def margin(self) -> float:
        """Return the gap to the farther end of Wilson's 95% interval, which holds when nearly every fight is won."""
        count = len(self.fights)
        chance = self.win_chance
        weight = _Z**2 / count
        centre = (chance + weight / 2) / (1 + weight)
        return abs(centre - chance) + _Z * math.sqrt((chance * (1 - chance) + weight / 4) / count) / (1 + weight)

    @property
    def likely_win_chances(self) -> tuple[float, float]:
        return max(self.win_chance - self.margin, 0), min(self.win_chance + self.margin, 1)

    @property
    def undecided(self) -> float:
        return sum(fight.result is None for fight in self.fights) / len(self.fights)

    @property
    def rounds(self) -> Spread:
        return spread_of([fight.rounds for fight in self.fights])

    @property
    def share_lost(self) -> Spread:
        return spread_of([fight.share_lost for fight in self.fights])

    @property
    def emptied(self) -> float:
        return sum(fight.emptied for fight in self.fights) / len(self.fights)

    @property
    def difficulty(self) -> Difficulty:
        if self.loss_chance > 1 - DEADLY_WIN_CHANCE:
            return "deadly"
        lost = self.share_lost.middle
        return [word for word, least in LEAST_LOST.items() if lost >= least][-1]

    @property
    def worst_move(self) -> tuple[str, float] | None:
        """Return the name of the most harmful move, and its share of all the harm done."""
        harm: Counter[str] = Counter()
        for fight in self.fights:
            harm.update(fight.harm)
        if not harm:
            return None
        [(name, lost)] = harm.most_common(1)
        return name, lost / harm.total()

    @property
    def strength(self) -> list[Spread]:
        """Return the share of full strength at the start and after each round. An ended fight stays as it ended."""
        full = self.stage.full_strength
        return [
            spread_of([fight.strength[min(number, fight.rounds)] / full for fight in self.fights])
            for number in range(round(self.rounds.high) + 1)
        ]
