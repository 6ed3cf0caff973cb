"""A value outlives the class that stored it."""

import json
from itertools import islice
from random import Random
from typing import NamedTuple

import pytest
from pydantic import Field, model_validator

from companion.games.bots import play_out, practice_rules
from companion.games.catalogue import GAMES
from companion.games.migrations import stored_by_name
from companion.games.model import Model, Versioned
from companion.table.commands import Actor
from companion.table.storage.codec import SeriesEncoder, UnreadableError, codec_of
from companion.table.table import Table
from tests.companion.table.toy import Pick, State, Toy, roll


def renaming(old, new):
    return lambda stored: {new if name == old else name: value for name, value in stored.items()}


def test_a_saved_game_opens_after_a_field_of_its_state_is_renamed(table, play, monkeypatch):
    """Staged backwards: the game is stored with `scores`, which a migration renames to today's `points`."""
    encode = type(codec_of(State)).encode
    with monkeypatch.context() as patch:
        patch.setattr(
            type(codec_of(State)), "encode", lambda *given: encode(*given).replace(b'"points"', b'"scores"')
        )
        before = play(roll(1, 3, 4), Pick(seat=0, turn=1, face=4))

    class LaterState(State):
        migrations = (renaming("scores", "points"),)

    with pytest.raises(Exception, match="cannot be read"):
        table.past_game(1)
    monkeypatch.setattr(Toy, "state_type", LaterState)
    later = Table(table.database)
    assert later.snapshot.game.state.points == before.points == (4, 0)
    later.submit(roll(2, 5, 6), Actor("Host"))
    assert Table(table.database).snapshot.game.state.dice == (5, 6)


def test_only_the_migrations_since_a_value_was_stored_are_run():
    class Third(Versioned):
        migrations = (renaming("a", "b"), renaming("b", "c"))
        a: int = 0
        c: int

    codec = codec_of(Third)
    assert codec.decode('{"a": 1}') == codec.decode('{"format": 2, "b": 1}') == Third(c=1)
    assert codec.decode('{"format": 2, "a": 7, "b": 1}') == Third(a=7, c=1)
    assert codec.decode(codec.encode(Third(a=2, c=3))) == Third(a=2, c=3)


def test_a_new_default_or_order_of_fields_rewrites_nothing():
    @stored_by_name
    class Earlier(NamedTuple):
        credits: int
        vp: int

    @stored_by_name
    class Later(NamedTuple):
        vp: int
        credits: int

    class EarlierSeat(Versioned):
        goods: Earlier | None
        ready: bool = False

    class LaterSeat(Versioned):
        goods: Later | None
        ready: bool = True

    stored = codec_of(EarlierSeat).encode(EarlierSeat(goods=Earlier(credits=9, vp=1)))
    assert codec_of(LaterSeat).decode(stored) == LaterSeat(goods=Later(credits=9, vp=1), ready=False)


class Ship(Model):
    name: str = Field(max_length=3, pattern="^[a-z]*$")
    cost: int = Field(le=9)

    @model_validator(mode="after")
    def _is_never_free(self):
        if not self.cost:
            raise ValueError("free")
        return self


class Fleet(Versioned):
    ships: tuple[Ship, ...] = Field(max_length=1)


def test_what_a_stricter_validator_would_refuse_still_opens():
    fleet = codec_of(Fleet).decode('{"ships": [{"name": "Long name", "cost": 0}, {"name": "a", "cost": 12}]}')
    assert [(ship.name, ship.cost) for ship in fleet.ships] == [("Long name", 0), ("a", 12)]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "3",
        '{"format": 2, "ships": []}',
        '{"ships": [], "boats": []}',
        '{"ships": [{"name": "a", "cost": "x"}]}',
    ],
)
def test_what_is_not_this_shape_is_unreadable(body):
    with pytest.raises(UnreadableError):
        codec_of(Fleet).decode(body)


@pytest.mark.parametrize("rules_type", GAMES.values())
def test_states_encoded_one_after_another_are_stored_as_each_would_be_alone(rules_type):
    variant, seats = list(rules_type.variants.items())[-1]
    rules = practice_rules(rules_type, variant, seats[-1], Random(0))
    codec = codec_of(rules.state_type)
    series = SeriesEncoder(codec)
    for _, state in islice(play_out(rules, Random(0)), 80):
        assert json.loads(series.encode(state)) == json.loads(codec.encode(state))
