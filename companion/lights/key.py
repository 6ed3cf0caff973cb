"""A sample of each signal, as the renderer draws it."""

from typing import Any, NamedTuple

from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.messages import Message, say
from companion.games.rules import Status
from companion.lights import colours
from companion.lights.colours import Pixels
from companion.lights.render import Scene, render
from companion.lights.settings import Owner, StripSettings

_SIZE = 14
_PLAYER = colours.CYAN


class Signal(NamedTuple):
    meaning: Message
    pixels: Pixels


def signals(*, with_track: bool) -> list[Signal]:
    """The track and its alarm would spoil a story that has not reached them."""
    gauge = Gauge(position=5, length=13, hazards=(8, 12))
    of_the_track = [
        Signal(say("The track, with hazards ahead"), _sample(Cues(gauge=gauge), owner="track")),
        Signal(say("A hazard strikes (it marches)"), _sample(Cues(alarm=True))),
    ]
    return [
        Signal(say("Your part, with your colour at its ends"), _sample()),
        Signal(say("Your turn"), _sample(active=0)),
        Signal(say("3 credits: a dim pixel is one"), _sample(_paid(money=3))),
        Signal(say("12 credits: a bright pixel is five"), _sample(_paid(money=12))),
        Signal(say("2 credits, 1 income and 6 points"), _sample(_paid(money=2, growth=1, points=6))),
        Signal(say("Some other reward"), _sample(_paid(special=1))),
        Signal(say("White inside: more than fits, so see your phone"), _sample(_paid(money=24, points=19))),
        Signal(say("You must choose (it breathes)"), _sample(awaited=(0,))),
        *(of_the_track if with_track else ()),
        Signal(say("A patrol ship (it flies past)"), _sample(Cues(arrival=True), seconds=3)),
        Signal(say("Check the dice (it alternates)"), _sample(blocked=True)),
        Signal(say("The camera is paused"), _sample(paused=True)),
        Signal(say("The winner"), _sample(over=True, winners=(0,))),
    ]


def _paid(**amounts: int) -> Cues:
    gains = tuple(Gain(tone=Tone(tone), amount=amount) for tone, amount in amounts.items())
    return Cues(seats=(SeatCue(gains=gains),))


def _sample(
    cues: Cues | None = None,
    *,
    owner: Owner = 0,
    blocked: bool = False,
    paused: bool = False,
    seconds: float = 0,
    **status: Any,
) -> Pixels:
    scene = Scene(Status(turn=1, **status), cues or Cues(), (_PLAYER,), blocked=blocked, paused=paused)
    return render(scene, StripSettings(length=_SIZE, seatings={1: (owner,)}), seconds)
