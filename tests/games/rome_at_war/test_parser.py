import pytest

from bot.engine.refusals import Refusal
from bot.games.rome_at_war.parser import parse
from bot.referee.pipeline.refusals import explain
from tests.games.rome_at_war.drill import BOX

ZAMA = BOX.edition("zama")


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Advance Laelius’s formation 2 areas", "advance Laelius 2"),
        ("lael advances north-east 3", "advance Laelius 3 northeast"),
        ("move the Hastati forward 1", "advance Hastati 1"),
        ("advance all Velites", "advance Velites"),
        ("fall back ve 1", "retire Velites 1"),
        ("ha1 to f8 and face east", "move HA1 to F8 facing east"),
        ("move ha1 ha2 f8", "move HA1 HA2 to F8"),
        ("turn HA1, HA2 west", "face HA1 HA2 west"),
        ("Scipio joins pr3", "attach Scipio to PR3"),
        ("charge EQ1 at F7", "charge F7 with EQ1"),
        ("charge Laelius", "charge with Laelius"),
        ("EQ1 and EQ2 charge Punic horse from e8", "charge Punic horse with EQ1 EQ2 from E8"),
        ("attack “ME1” with HA1 & HA2, and follow up", "assault ME1 with HA1 HA2 and follow"),
        ("assault", "assault all"),
        ("fire at F7 with F9", "shoot F7 with F9"),
        ("Counter–charge with EQ1", "counter-charge EQ1"),
        ("withdraw all", "withdraw"),
        ("VE1 retreats to F10", "withdraw VE1 to F10"),
        ("fight", "stand"),
        ("end turn", "done"),
    ],
)
def test_an_order_as_it_is_typed(typed, understood):
    order = parse(ZAMA.data, "rome", typed)
    assert str(order) == understood
    assert parse(ZAMA.data, "rome", understood) == order


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("advnce Laelius", "Did you mean `advance`?"),
        ("advance Lealius", "Did you mean **Laelius**?"),
        ("advance Han", "Hannibal or Hanno"),
        ("advance Laelius -2", "`advance Laelius 2`"),
        ("advance Laelius 99999", "`advance Laelius 2`"),
        ("move HA1", "`move HA1 to F8 facing east`"),
        ("move HA1 to Z9", "There is no area Z9"),
        ("move HA1 to F8 G8", "Name one area"),
        ("move HA1 to F8 move HA2 to G8", "`;` between orders"),
        ("assault F8 F7 with HA1", "one target"),
    ],
)
def test_what_is_not_understood_says_why(typed, cause):
    with pytest.raises(Refusal) as caught:
        parse(ZAMA.data, "rome", typed)
    assert cause in explain(ZAMA.words, caught.value)
