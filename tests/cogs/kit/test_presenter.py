"""What a new game's presenter gets without writing it."""

from cogs.kit.present.presenter import Presenter
from cogs.kit.present.registry import presenter_for
from engine.core.actions import Adjust, End
from tests.support.random_play import set_up


def test_the_default_summary_names_the_winner_and_the_default_picture_has_every_piece():
    table = set_up("fantos", 0).do(Adjust(stat="shards", target="Nate", to=3)).do(End()).table
    assert Presenter.summary(presenter_for("fantos"), table)[0] == "Winner: Nate"
    rows = Presenter.picture(presenter_for("fantos"), table).rows
    assert [(row.label, row.marks) for row in rows[4:6]] == [("Nate", ["shards 3"]), ("Knight", ["harvest 2", "war 3"])]
    assert len(rows) == 8
