import pytest

from engine.base.model import Action, unpack


def test_a_kind_does_not_depend_on_the_name_or_module_of_its_class():
    class Renamed(Action):
        kind = "duel.Lunge"

    assert (type(unpack(Action, *Renamed().pack())), Renamed.kind, Renamed.package) == (Renamed, "duel.Lunge", "duel")


def test_a_record_of_ours_must_write_out_its_kind():
    with pytest.raises(TypeError, match="Nameless needs a stored name"):

        class Nameless(Action):
            __module__ = "engine.duel.actions"


def test_a_record_of_another_program_is_named_for_its_folder():
    class Parry(Action):
        __module__ = "club.duel.actions"

    assert (Parry.kind, Parry.package) == ("duel.Parry", "duel")
