"""Rolls and choices that play is waiting for. They are data, so that they survive a restart."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games.exobase.commands import Job
from companion.games.model import Model


class DangerCheck(Model):
    type: Literal["danger"] = "danger"
    founder: str
    dice: int
    job: Job


class PendingGain(Model):
    type: Literal["collect"] = "collect"
    source: str
    goods: dict[str, int]
    change: int = 0
    """The adjacency bonus, less the injury."""


class Produce(Model):
    type: Literal["produce"] = "produce"
    site: str
    amount: int


class Lose(Model):
    """Resources of a type that the player chooses."""

    type: Literal["lose"] = "lose"
    amount: int
    payment: bool = False


class Hurt(Model):
    type: Literal["hurt"] = "hurt"
    amount: int


class Connect(Model):
    type: Literal["connect"] = "connect"
    site: str


class HazardRoll(Model):
    type: Literal["hazard-roll"] = "hazard-roll"


class LookUp(Model):
    type: Literal["look-up"] = "look-up"
    total: int


class TargetRoll(Model):
    type: Literal["target-roll"] = "target-roll"
    number: int
    of: int
    attempt: int = 1


class Strike(Model):
    type: Literal["strike"] = "strike"
    number: int
    face: int


class Shelter(Model):
    type: Literal["shelter"] = "shelter"
    founder: str
    ruin: str


Pending = Annotated[
    DangerCheck
    | PendingGain
    | Produce
    | Lose
    | Hurt
    | Connect
    | HazardRoll
    | LookUp
    | TargetRoll
    | Strike
    | Shelter,
    Field(discriminator="type"),
]
