"""Placing a founder: why a job cannot be done, what it gives, and where a new location's doors lead."""

from companion.games.exobase import goods, keys
from companion.games.exobase.agenda import Connect, DangerCheck, Lose, PendingGain, Produce
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import Build, Job, Place, Repair, SetDoors, Work
from companion.games.exobase.figures import CORE, HAB, Layout, LocationLevel, Space
from companion.games.exobase.goods import ANY, Amounts, in_words
from companion.games.exobase.rulebook import HIGHEST_HARMFUL_FACE
from companion.games.exobase.state import DayPhase, Site
from companion.games.messages import Message, RefusalError, say


def place(colony: Colony, command: Place) -> None:
    pawn, job = colony.living_pawn(command.founder), command.job
    if colony.state.phase is not DayPhase.PLACEMENT:
        raise RefusalError(say("Founders are placed in the Placement phase."))
    if pawn.placed:
        raise RefusalError(say("%(name)s has already been placed today.", name=pawn.name))
    if why := obstacle(colony, job):
        raise RefusalError(why)
    space = printed_space(colony, job)
    card = job.name if not isinstance(job, Work) else space.name if space else ""
    on_task = isinstance(space, Space) and space.task
    colony.change_pawn(
        pawn.name,
        placed=True,
        placements=pawn.placements + 1,
        space=space.key if space else None,
        site=None if on_task else card,
        task=card if on_task else None,
    )
    colony.note(_headline(pawn.name, job, card, on_task))
    if space and space.danger:
        colony.do_first(DangerCheck(founder=pawn.name, dice=space.danger, job=job))
    else:
        complete(colony, pawn.name, job)


def check_danger(colony: Colony, check: DangerCheck, faces: list[int]) -> None:
    colony.note_roll(
        say("Danger check for %(name)s: %(faces)s", name=check.founder, faces=tuple(map(str, faces)))
    )
    if harm := sum(face <= HIGHEST_HARMFUL_FACE for face in faces):
        colony.hurt(check.founder, harm)
    complete(colony, check.founder, check.job)


def complete(colony: Colony, founder: str, job: Job) -> None:
    # Things may have been adjusted by hand while the dice were awaited.
    if not colony.pawn(founder).alive or obstacle(colony, job, founder):
        colony.change_pawn(founder, space=None, task=None)
        colony.note(say("The job is left undone, and nothing is paid"))
        return
    space = printed_space(colony, job)
    if space and job.my_board:
        _trust_the_board(colony, space)
    if isinstance(space, LocationLevel):
        _build(colony, space)
    elif isinstance(space, Space):
        _work(colony, founder, space, space.other if isinstance(job, Work) and job.other else space.gain)
    elif isinstance(job, Repair):
        colony.change_site(job.name, damage=0)
    if space:
        _pay(colony, space)


def work_bonus(colony: Colony, space: Space, founder: str | None = None) -> int:
    """One for a matching neighbour or a helpful founder next door, and never more."""
    if space.task or space.name == HAB:
        return 0
    nearby = [site.name for site in colony.neighbours(space.name)]
    wanted = colony.cards.location(space.name).bonus_beside
    kinds = [(colony.cards.location(name).kind or "").casefold() for name in nearby]
    helpers = [pawn for pawn in colony.living if pawn.site in nearby and pawn.name != founder]
    helped = any(ability.helps_neighbours for pawn in helpers for ability in colony.passives(pawn))
    return int(helped or (wanted is not None and wanted.casefold() in kinds))


def _work(colony: Colony, founder: str, space: Space, gain: Amounts) -> None:
    if space.heal:
        colony.heal(founder, space.heal)
    if not gain:
        return
    bonus, injury = work_bonus(colony, space, founder), int(colony.pawn(founder).injured)
    if bonus:
        colony.note(say("Adjacency bonus: 1 more"))
    if injury:
        colony.note(say("Injured: 1 fewer"))
    colony.do_first(PendingGain(source=founder, goods=dict(gain), change=bonus - injury))


def _build(colony: Colony, level: LocationLevel) -> None:
    if level.production:
        colony.note(say("Production rises by %(goods)s", goods=in_words(level.production)))
    if level.generates:
        colony.note(say("The power bank gains %(amount)s energy", amount=level.generates))
    if level.gain:
        colony.do_first(PendingGain(source=level.name, goods=level.gain))
    if ANY in level.production:
        colony.do_first(Produce(site=level.name, amount=level.production[ANY]))
    if level.number == 1:
        colony.change(sites=(*colony.state.sites, Site(name=level.name)))
        colony.do_first(Connect(site=level.name))
    else:
        colony.change_site(level.name, level=level.number, powered=True)


def _trust_the_board(colony: Colony, space: Space | LocationLevel) -> None:
    colony.trust_the_board(space.cost)
    if isinstance(space, LocationLevel) and (lacking := energy_lacking(colony, space)):
        offsets = colony.state.offsets
        colony.change(offsets={**offsets, "energy": offsets.get("energy", 0) + lacking})
        colony.note(say("The board had %(amount)s more energy than was counted", amount=lacking))
        colony.post({"energy": lacking}, colony.notes[-1])


def _pay(colony: Colony, space: Space | LocationLevel) -> None:
    cost = space.cost
    if paid := goods.fixed(cost):
        colony.spend(paid, say("Paid at %(card)s", card=space.name))
        colony.note(say("Paid %(goods)s", goods=in_words(paid)))
    if ANY in cost:
        colony.do_first(Lose(amount=cost[ANY], payment=True))


def _headline(founder: str, job: Job, card: str, on_task: bool) -> Message:
    match job:
        case Repair():
            return say("%(name)s repairs %(card)s", name=founder, card=card)
        case Build(level=1):
            return say("%(name)s builds %(card)s", name=founder, card=card)
        case Build():
            return say(
                "%(name)s upgrades %(card)s to level %(level)s", name=founder, card=card, level=job.level
            )
    if on_task:
        return say("%(name)s works on the task of %(card)s", name=founder, card=card)
    return say("%(name)s works at %(card)s", name=founder, card=card)


def printed_space(colony: Colony, job: Job) -> Space | LocationLevel | None:
    match job:
        case Work():
            return colony.cards.find(Space, job.space)
        case Build():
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


def lay_out_the_square(colony: Colony, layout: Layout) -> None:
    diagonal = {HAB, layout.opposite_hab}
    if not any(site.doors for site in colony.state.sites):
        for name in CORE:
            colony.change_site(
                name, doors=tuple(other for other in CORE if (other in diagonal) != (name in diagonal))
            )


def set_doors(colony: Colony, command: SetDoors) -> None:
    name = colony.site(command.name).name
    doors = tuple(dict.fromkeys(colony.site(other).name for other in command.doors if other != name))
    for site in colony.state.sites:
        others = tuple(door for door in site.doors if door != name)
        colony.change_site(site.name, doors=(*others, name) if site.name in doors else others)
    colony.change_site(name, doors=doors)
    colony.change(agenda=tuple(pending for pending in colony.state.agenda if pending != Connect(site=name)))
    colony.note(say("%(card)s opens onto %(cards)s", card=name, cards=doors or say("nothing")))
