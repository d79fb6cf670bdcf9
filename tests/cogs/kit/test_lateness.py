import pytest

from cogs.kit.runtime.lateness import Arrival, Lateness


@pytest.mark.parametrize(
    ("later", "looks_late", "is_surely_late"),
    [
        (Arrival(at=5, by_date=902, by_steady_clock=52), False, False),
        (Arrival(at=5, by_date=960, by_steady_clock=110), True, True),
        (Arrival(at=5, by_date=4_500, by_steady_clock=50), True, False),
        (Arrival(at=86_400, by_date=905, by_steady_clock=55), True, False),
    ],
    ids=["slow but alive", "replayed", "the date was reset, or the host slept", "a day's drift"],
)
def test_only_what_both_clocks_call_late_is_dropped_without_asking_discord(later, looks_late, is_surely_late):
    lateness = Lateness()
    lateness.accepted(Arrival(at=0, by_date=900, by_steady_clock=50))
    assert (lateness.looks_late(later), lateness.is_surely_late(later)) == (looks_late, is_surely_late)
    lateness.accepted(later)
    assert not lateness.looks_late(later)
