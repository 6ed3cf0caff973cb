"""Why a job cannot be done."""

from companion.games.exobase import goods, keys
from companion.games.exobase.colony import Colony
from companion.games.exobase.figures import LocationLevel, Space
from companion.games.exobase.jobs import Job, Raise, Repair, Work
from companion.games.messages import Message, say


def printed_space(colony: Colony, job: Job) -> Space | LocationLevel | None:
    match job:
        case Work():
            return colony.cards.find(Space, job.space)
        case Raise():
            return colony.cards.level(job.name, job.level)
    return None


def obstacle(colony: Colony, job: Job, founder: str | None = None) -> Message | None:
    """`founder` already stands on its space. The real board overrules all but the impossible."""
    why = _impossible(colony, job)
    return why if why or job.my_board else _forbidden(colony, job, founder) or _shortage(colony, job)


def only_short(colony: Colony, job: Job) -> bool:
    """Whether nothing but our count of resources or energy stands in the way."""
    return not (_impossible(colony, job) or _forbidden(colony, job, None)) and bool(_shortage(colony, job))


def energy_lacking(colony: Colony, level: LocationLevel) -> int:
    site = colony.find_site(level.name)
    held = colony.demand(site) if site and site.powered else 0
    return max(0, level.energy - held - colony.bank - level.generates)


def _impossible(colony: Colony, job: Job) -> Message | None:
    if isinstance(job, Repair):
        return None if colony.site(job.name).standing else say("There is nothing to repair.")
    space = printed_space(colony, job)
    if space is None or (isinstance(job, Work) and job.other and not getattr(space, "other", None)):
        return say("State that space's figures first.")
    if _in_a_row(space):
        if isinstance(space, LocationLevel) and keys.location(space.name) not in colony.cards.known:
            return say("State that space's figures first.")
        return None if colony.in_the_deck(space.name) else say("That card has left the rows.")
    site = colony.find_site(space.name)
    if site is None or not site.standing:
        return say("That location is not in the base.")
    if (
        isinstance(space, LocationLevel)
        and not site.level < space.number <= colony.cards.location(site.name).levels
    ):
        return say("That is not its next level.")
    return None


def _forbidden(colony: Colony, job: Job, founder: str | None) -> Message | None:
    if isinstance(job, Repair):
        return None if colony.site(job.name).damage else say("There is nothing to repair.")
    space = printed_space(colony, job)
    if space is None:
        return None
    if any(pawn.space == space.key and pawn.name != founder for pawn in colony.living):
        return say("That space is taken.")
    if _in_a_row(space):
        return None
    site = colony.site(space.name)
    if site.damage:
        return say("Repair it first.")
    if isinstance(space, LocationLevel):
        return None if space.number == site.level + 1 else say("That is not its next level.")
    if not site.powered:
        return say("It has no power.")
    return say("Upgrade it first.") if space.level > site.level else None


def _shortage(colony: Colony, job: Job) -> Message | None:
    space = printed_space(colony, job)
    if isinstance(space, LocationLevel) and energy_lacking(colony, space):
        return say("Not enough energy.")
    return (
        say("Not enough resources.") if space and not goods.covers(colony.state.storage, space.cost) else None
    )


def _in_a_row(space: Space | LocationLevel) -> bool:
    return space.task if isinstance(space, Space) else space.number == 1
