"""The few figures that the rulebook gives."""

from companion.games.exobase.figures import (
    CORE,
    POWER_STATION,
    Founder,
    FounderAbility,
    Location,
    LocationLevel,
    by_key,
)

FULL_HEALTH = 4
FOUNDERS = 4
STORAGE_CAP = 6
HIGHEST_HARMFUL_FACE = 4
HEALTH_LOST_TO_DAMAGE = 2
HEALTH_LOST_TO_DESTRUCTION = 3
DESTROYED = 2
"""The number of damage tokens that destroys a location."""
FOOD_TO_REST = 2

STARTING_LEVELS = by_key(
    LocationLevel(name=name, number=1, generates=4)
    if name == POWER_STATION
    else LocationLevel(name=name, number=1, energy=1)
    for name in CORE
)

PARTLY_KNOWN = by_key(
    [
        Founder(name="Aoki", ability=FounderAbility(production={"food": 1})),
        Founder(name="Burman", ability=FounderAbility(helps_neighbours=True)),
        Founder(name="Kamal", ability=FounderAbility(energy=1)),
        Founder(name="Li", ability=FounderAbility(helps_neighbours=True)),
        Location(name="Lab", bonus_beside="Mining"),
        LocationLevel(name="Lab", number=1, energy=1, production={"any": 1}),
        LocationLevel(name="Lab", number=2, production={"any": 1}),
        Location(name="Refinery", kind="Mining"),
        Location(name="Storage Silo"),
        LocationLevel(name="Storage Silo", number=1),
        Location(name="Well", kind="Biotech", levels=2),
        LocationLevel(
            name="Well", number=1, cost={"minerals": 2, "food": 2}, energy=1, production={"food": 1}
        ),
        LocationLevel(
            name="Well",
            number=2,
            cost={"minerals": 2, "metal": 2, "food": 2},
            energy=2,
            production={"water": 1},
        ),
    ]
)
"""These only fill in a form, which the player completes from the card."""
