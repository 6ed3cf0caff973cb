"""The Proxima practice set. We invented every figure here, and none comes from the published cards."""

from collections.abc import Iterator
from typing import Any

from companion.games.exobase.figures import (
    HAB,
    NO_LIMIT,
    POWER_STATION,
    AnyFigures,
    Founder,
    FounderAbility,
    Hazard,
    Layout,
    Location,
    LocationLevel,
    Space,
    TaskCard,
    Trackers,
)
from companion.games.exobase.goods import RESOURCES
from companion.games.messages import Message, say

_Fields = dict[str, Any]

_FOUNDERS = (
    Founder(name="Botanist", ability=FounderAbility(production={"food": 1})),
    Founder(name="Electrician", ability=FounderAbility(energy=1)),
    Founder(name="Foreman", ability=FounderAbility(helps_neighbours=True)),
    Founder(name="Geologist", ability=FounderAbility(production={"minerals": 1})),
    Founder(name="Medic", instant="Any founder heals 1.", uses=2),
    Founder(name="Pilot", instant="Skip a danger check.", uses=1),
)
FOUNDER_NAMES = tuple(founder.name for founder in _FOUNDERS)


def _card(location: Location, levels: list[_Fields], spaces: list[_Fields]) -> Iterator[AnyFigures]:
    """A core location lists its upgrades only, since the rulebook gives its first level."""
    yield location
    for number, level in enumerate(levels, start=location.levels - len(levels) + 1):
        yield LocationLevel(name=location.name, number=number, **level)
    for number, space in enumerate(spaces, start=1):
        yield Space(name=location.name, number=number, **space)


def _plant(name: str, target: int, kind: str, makes: str, needs: str) -> Iterator[AnyFigures]:
    return _card(
        Location(name=name, target=target, kind=kind, bonus_beside="Works"),
        [
            {"cost": {"minerals": 1, needs: 2}, "energy": 1, "production": {makes: 1}},
            {"cost": {"metal": 2, needs: 1}, "energy": 1, "production": {makes: 1}, "danger": 1},
            {"cost": {"minerals": 3, needs: 3}, "energy": 2, "production": {makes: 1}},
        ],
        [{"gain": {makes: 2}}],
    )


def _task(name: str, danger: int, gain: dict[str, int], **task: Any) -> Iterator[AnyFigures]:
    yield TaskCard(name=name, **task)
    yield Space(name=name, task=True, number=1, danger=danger, gain=gain)


def _mode(hardcore: bool) -> Iterator[AnyFigures]:
    yield Trackers(hardcore=hardcore, last_day=9 if hardcore else 10, green=dict.fromkeys(RESOURCES, 3))
    rows: list[tuple[int, int, _Fields]] = [
        (2, 4, {"lose": {"any": 1}} if hardcore else {}),
        (5, 6, {"lose": {"water": 1}}),
        (7, 7, {"lose": {"any": 2}}),
        (8, 9, {"targets": 1}),
        (10, 10, {"lose": {"food": 2, "gas": 1}}),
        (11, 11, {"health": 2}),
        (12, 13, {"targets": 2 if hardcore else 1, "lose": {"metal": 1}}),
        (14, 14, {"health_each": 1}),
        (15, NO_LIMIT, {"targets": 3 if hardcore else 2}),
    ]
    for low, high, effects in rows:
        yield Hazard(hardcore=hardcore, low=low, high=high, **effects)


FIGURES: tuple[AnyFigures, ...] = (
    *_FOUNDERS,
    *_mode(hardcore=False),
    *_mode(hardcore=True),
    Layout(opposite_hab="Power Station"),
    *_card(
        Location(name="Greenhouse", target=1, levels=2, kind="Farm", bonus_beside="Farm"),
        [{"cost": {"water": 2, "minerals": 1}, "energy": 1, "production": {"food": 1}}],
        [{"gain": {"food": 2}, "other": {"water": 2}}, {"level": 2, "gain": {"food": 2, "water": 1}}],
    ),
    *_card(
        Location(name=HAB, target=2, levels=2, kind="Dwelling"),
        [{"cost": {"metal": 1, "food": 1}, "energy": 2}],
        [{"heal": 2}, {"level": 2, "heal": 3}],
    ),
    *_card(
        Location(name="Machine Shop", target=3, levels=2, kind="Works", bonus_beside="Mine"),
        [{"cost": {"minerals": 2, "gas": 1}, "energy": 1, "production": {"metal": 1}}],
        [
            {"gain": {"minerals": 3}, "other": {"metal": 2}},
            {"gain": {"metal": 3}, "danger": 1},
            {"cost": {"metal": 1}, "gain": {"any": 2}},
        ],
    ),
    *_card(
        Location(name=POWER_STATION, target=4, kind="Generator"),
        [
            {"cost": {"metal": 2, "gas": 1}, "generates": 2},
            {"cost": {"metal": 3, "gas": 2, "water": 1}, "generates": 2, "danger": 1},
        ],
        [{"gain": {"gas": 2}}],
    ),
    *_plant("Algae Vat", 5, "Farm", "food", "water"),
    *_plant("Foundry", 3, "Works", "metal", "gas"),
    *_plant("Ice Drill", 1, "Mine", "water", "metal"),
    *_plant("Quarry", 5, "Mine", "minerals", "food"),
    *_plant("Vent Tap", 6, "Works", "gas", "metal"),
    *_card(
        Location(name="Test Bench", target=6, levels=2, kind="Works", bonus_beside="Mine"),
        [
            {"cost": {"any": 3}, "energy": 1, "production": {"any": 1}},
            {"cost": {"gas": 2, "water": 2}, "energy": 2, "production": {"any": 1}},
        ],
        [{"gain": {"any": 1}}],
    ),
    *_card(
        Location(name="Depot", target=2, levels=1),
        [{"cost": {"minerals": 2}, "capacity": 3, "gain": {"food": 1}}],
        [],
    ),
    *_card(
        Location(name="Windmill", target=6, levels=1, kind="Generator"),
        [{"cost": {"metal": 2}, "generates": 3}],
        [],
    ),
    *_task("Algae Vat", 1, {"water": 3}, ability=FounderAbility(production={"water": 1})),
    *_task("Depot", 2, {"minerals": 2, "metal": 2}, ability=FounderAbility(helps_neighbours=True)),
    *_task("Test Bench", 3, {"any": 5}, instant=True, ability=FounderAbility(text="Remove a damage token.")),
    *_task("Windmill", 1, {"gas": 3}, ability=FounderAbility(energy=1)),
)

_WORDS = {
    word.text: word
    for word in (
        *(say("Botanist"), say("Electrician"), say("Foreman"), say("Geologist"), say("Medic"), say("Pilot")),
        *(say("Greenhouse"), say("Machine Shop"), say("Power Station"), say("Algae Vat"), say("Foundry")),
        *(say("Ice Drill"), say("Quarry"), say("Vent Tap"), say("Test Bench"), say("Depot"), say("Windmill")),
        *(say("Farm"), say("Dwelling"), say("Mine"), say("Generator"), say("Works")),
        *(say("Any founder heals 1."), say("Skip a danger check."), say("Remove a damage token.")),
    )
}


def translatable_word(word: str | Message) -> str | Message:
    """The set has no cards to match, so its names and texts go in each phone's language."""
    return _WORDS.get(word, word) if isinstance(word, str) else translatable(word)


def translatable(message: Message) -> Message:
    """With each of the set's words among its values made so."""
    values = dict(message.values)
    for name, value in values.items():
        if isinstance(value, tuple):
            values[name] = tuple(map(translatable_word, value))
        elif not isinstance(value, int):
            values[name] = translatable_word(value)
    return message.replace(values=values)
