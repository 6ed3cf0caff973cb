"""Overruling the rules, for abilities and for anything that the table has wrong."""

from companion.games.exobase import placement
from companion.games.exobase.agenda import DangerCheck, HazardRoll
from companion.games.exobase.colony import DERIVED, Colony
from companion.games.exobase.commands import AdjustColony, ConfirmColony, Power, Recall, Skip
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.questions import power_up
from companion.games.exobase.rulebook import DESTROYED, FULL_HEALTH
from companion.games.exobase.state import DayPhase
from companion.games.messages import RefusalError, say

HIGHEST = 90
COUNTERS = {
    "storage": say("In storage"),
    "production": say("Production"),
    "health": say("Health"),
    "uses": say("Instant uses"),
    "level": say("Level"),
    "damage": say("Damage"),
    "energy": say("Energy"),
    "capacity": say("Storage limit"),
    "day": say("Day"),
}


def counter_value(colony: Colony, counter: str, of: str | None) -> tuple[int, range]:
    """A counter's value, and the values that it can take."""
    match counter:
        case "storage" if of in RESOURCES:
            return colony.state.storage[of], range(colony.capacity + 1)
        case "production" if of in RESOURCES:
            return colony.production[of], range(HIGHEST + 1)
        case "health":
            return colony.pawn(of).health, range(FULL_HEALTH + 1)
        case "uses":
            pawn = colony.pawn(of)
            return max(0, colony.cards.founder(pawn.name).uses - pawn.used), range(HIGHEST + 1)
        case "level":
            site = colony.site(of)
            return site.level, range(1, max(site.level, colony.cards.location(site.name).levels) + 1)
        case "damage":
            return colony.site(of).damage, range(DESTROYED + 1)
        case "energy" | "capacity" if of is None:
            return getattr(colony, counter), range(HIGHEST + 1)
        case "day" if of is None:
            return colony.state.day, range(1, HIGHEST + 1)
    raise RefusalError(say("There is no such counter."))


def adjust(colony: Colony, command: AdjustColony) -> None:
    counter, name = command.counter, command.of or ""
    before, allowed = counter_value(colony, counter, command.of)
    after = before + command.by
    if after not in allowed:
        raise RefusalError(
            say("That must stay between %(low)s and %(high)s.", low=allowed[0], high=allowed[-1])
        )
    what = (COUNTERS[counter], RESOURCES.get(name, name)) if name else COUNTERS[counter]
    note = say("Adjusted by hand: %(what)s from %(old)s to %(new)s", what=what, old=before, new=after)
    colony.note(note)
    tally = colony.tally
    match counter:
        case "storage":
            colony.change(storage={**colony.state.storage, name: after})
        case "health" if after == 0:
            colony.kill(name)
        case "health":
            colony.change_pawn(name, health=after)
        case "uses":
            colony.change_pawn(name, used=colony.cards.founder(name).uses - after)
        case "level" | "damage":
            colony.change_site(name, **{counter: after})
        case "day":
            colony.change(day=after)
        case _:
            _offset(colony, command, after)
    colony.post(
        {key: amount - tally[key] for key, amount in colony.tally.items() if key not in DERIVED}, note
    )


def _offset(colony: Colony, command: AdjustColony, wanted: int) -> None:
    """Measured from what the cards give, since a value that shows as zero may be hiding a larger offset."""
    key = command.of or command.counter
    colony.change(offsets={**colony.state.offsets, key: 0})
    from_cards, _ = counter_value(colony, command.counter, command.of)
    colony.change(offsets={**colony.state.offsets, key: wanted - from_cards})


def power(colony: Colony, command: Power) -> None:
    site = colony.site(command.name)
    if site.powered or not site.standing:
        raise RefusalError(say("It does not lack power."))
    if colony.demand(site) > colony.energy:
        raise RefusalError(say("Not enough energy."))
    power_up(colony, site.name)


def confirm(colony: Colony, command: ConfirmColony) -> None:
    if not colony.state.unconfirmed:
        raise RefusalError(say("That question is no longer open."))
    colony.change(unconfirmed=False)
    colony.note(say("%(name)s has checked their board", name=colony.setup.player))


def may_recall(colony: Colony) -> bool:
    return colony.pending == HazardRoll() or (colony.state.phase is DayPhase.PLACEMENT and not colony.pending)


def recall(colony: Colony, command: Recall) -> None:
    pawn = colony.living_pawn(command.founder)
    if not (pawn.placed and may_recall(colony)):
        raise RefusalError(say("%(name)s cannot be placed again now.", name=pawn.name))
    colony.change_pawn(pawn.name, placed=False, space=None, site=None, task=None)
    colony.change(phase=DayPhase.PLACEMENT, agenda=())
    colony.note(say("%(name)s may be placed again", name=pawn.name))


def skip(colony: Colony, command: Skip) -> None:
    pending = colony.pending
    if pending is None or pending.type != command.pending:
        raise RefusalError(say("That question is no longer open."))
    colony.drop_pending()
    colony.note(say("A roll or question was skipped, to be settled by hand"))
    if isinstance(pending, DangerCheck):
        placement.complete(colony, pending.founder, pending.job)
