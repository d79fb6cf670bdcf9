from engine.base.model import Action
from engine.dice.rolling import D6, Dice, Purpose


def test_rewording_a_roll_changes_the_log_and_not_the_key_of_its_dice():
    keys = []
    dice = Dice(Action(), lambda key, sides: keys.append(key) or 0, real=False)
    for words in ("damage of {move}", "harm done by {move}"):
        dice.roll(D6, 1, Purpose(key="damage of {move}", words=words).of(move="{Claws}"), by="Hag")
    assert keys == ["damage of {Claws}/Hag"] * 2
    assert [roll.purpose for roll in dice.rolls] == ["damage of {Claws}", "harm done by {Claws}"]
