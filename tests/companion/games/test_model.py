import pytest

from companion.games.commands import Face


def test_replace_makes_an_equal_of_what_the_constructor_would():
    face = Face(kind="blue", face="3")
    moved = face.replace(zone=1)
    assert (moved, face.zone) == (Face(kind="blue", face="3", zone=1), None)
    assert moved.model_dump(exclude_unset=True) == {"kind": "blue", "face": "3", "zone": 1}


def test_replace_refuses_a_misspelt_field():
    with pytest.raises(TypeError, match="Face has no field zones"):
        Face(kind="blue", face="3").replace(zones=1)
