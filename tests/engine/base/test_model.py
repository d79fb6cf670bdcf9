import pytest

from engine.base.model import Action, Actor, unpack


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


def test_a_misspelt_field_fails_at_once():
    with pytest.raises(TypeError, match="Actor has no field mnager"):
        Actor(user=1, name="Hanna").but(name="Nate", mnager=True)


def test_a_changed_copy_is_what_pydantic_would_have_made():
    original = Actor(user=1, name="Hanna")
    ours, theirs = original.but(manager=True), original.model_copy(update={"manager": True})
    assert (ours, hash(ours), ours.model_fields_set) == (theirs, hash(theirs), theirs.model_fields_set)
    assert original.model_dump(exclude_unset=True) == {"user": 1, "name": "Hanna"}
