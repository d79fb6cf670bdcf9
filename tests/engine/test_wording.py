"""Messages that hold a title, a die's name or a list of names."""

import pytest

from engine import freeroll
from engine.core.actions import Adjust, RemovePiece, Set
from engine.registry import GAMES
from engine.riftwalker.actions import Afflict, ClearCondition
from engine.riftwalker.fight.flow import suggestion
from engine.rivenstone.actions import Consume
from tests.support.random_play import set_up
from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("fantos", "3 shard", "3 Shard Dice"),
        ("fantos", "shard", "Shard Die"),
        ("rivenstone", "2 skill", "2 skill dice"),
    ],
)
def test_several_of_a_named_die(game, typed, shown):
    assert str(freeroll.read(typed, Sitting(game).table)) == shown


def test_a_title_that_starts_with_the_follows_no_article():
    game = Sitting("fantos").roster("name,harvest,war,notes,points\nSeer,1,2,old,5")
    assert game.remarks.strip() == "The Fate of Fantos has no stat called “notes” or “points”, so I left that out."
    game.refuses(Set(setting="weather", value="1"), "^There is no setting called “weather”. Choose")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("typed", ["Bowmen", "zzz"])
def test_namesakes_are_listed_with_their_owners(game, typed):
    sitting = set_up(game, 0, names=("Bowman", "Trooper"))
    sitting.refuses(RemovePiece(piece=typed), r"Bowman \(Hanna\).*Bowman \(Nate\)")


@pytest.mark.parametrize(
    "action", [Consume(ability="Rapid Reload", model="Bowmen"), Adjust(stat="damage", target="Bowmen")]
)
def test_a_typo_for_namesakes_suggests_each_with_its_owner(action):
    sitting = set_up("rivenstone", 0, names=("Bowman", "Trooper"))
    sitting.refuses(action, r"Did you mean Bowman \(Hanna\) or Bowman \(Nate\)\?")


def test_walkers_of_one_name_are_told_apart():
    fight = set_up("riftwalker", 0)
    assert suggestion(fight.table.but(up_next="walkers")) == "Knight (Hanna)"
    for walker in ("Knight (Hanna)", "Knight (Nate)"):
        fight.do(Afflict(target=walker, name="Shaken"))
    options = fight.refuses(ClearCondition(), "Clear which").options
    assert [each.label for each in options] == ["Knight (Hanna): Shaken", "Knight (Nate): Shaken"]
