"""Placing a founder: what each job asks, and what it gives."""

from companion.games.exobase import goods, keys
from companion.games.exobase.agenda import Connect, DangerCheck, Lose, PendingGain, Produce
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import Place
from companion.games.exobase.figures import HAB, LocationLevel, Space
from companion.games.exobase.goods import ANY, Amounts, in_words
from companion.games.exobase.jobs import Job, Raise, Repair, Work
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
    colony.note(say("Danger check for %(name)s: %(faces)s", name=check.founder, faces=tuple(map(str, faces))))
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
    if isinstance(space, LocationLevel):
        _raise(colony, space)
    elif isinstance(space, Space):
        _work(colony, founder, space, space.other if isinstance(job, Work) and job.other else space.gain)
    elif isinstance(job, Repair):
        colony.change_site(job.name, damage=0)
    if space:
        _pay(colony, space.cost)


def printed_space(colony: Colony, job: Job) -> Space | LocationLevel | None:
    match job:
        case Work():
            return colony.cards.find(Space, job.space)
        case Raise():
            return colony.cards.level(job.name, job.level)
    return None


def obstacle(colony: Colony, job: Job, founder: str | None = None) -> Message | None:
    """Why the job cannot be done now. `founder` is the one who already stands on its space."""
    if isinstance(job, Repair):
        site = colony.site(job.name)
        return None if site.damage and site.standing else say("There is nothing to repair.")
    space = printed_space(colony, job)
    if space is None or (isinstance(job, Work) and job.other and not getattr(space, "other", None)):
        return say("State that space's figures first.")
    if any(pawn.space == space.key and pawn.name != founder for pawn in colony.living):
        return say("That space is taken.")
    why = _closed(colony, space) or (
        _lacks_energy(colony, space) if isinstance(space, LocationLevel) else None
    )
    if why is None and not goods.covers(colony.state.storage, space.cost):
        return say("Not enough resources.")
    return why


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


def _closed(colony: Colony, space: Space | LocationLevel) -> Message | None:
    if space.task if isinstance(space, Space) else space.number == 1:
        if isinstance(space, LocationLevel) and keys.location(space.name) not in colony.cards.known:
            return say("State that space's figures first.")
        return None if colony.in_the_deck(space.name) else say("That card has left the rows.")
    site = colony.find_site(space.name)
    if site is None or not site.standing:
        return say("That location is not in the base.")
    if site.damage:
        return say("Repair it first.")
    if isinstance(space, LocationLevel):
        next_up = space.number == site.level + 1 <= colony.cards.location(site.name).levels
        return None if next_up else say("That is not its next level.")
    if not site.powered:
        return say("It has no power.")
    return say("Upgrade it first.") if space.level > site.level else None


def _lacks_energy(colony: Colony, level: LocationLevel) -> Message | None:
    site = colony.find_site(level.name)
    held = colony.demand(site) if site and site.powered else 0
    return say("Not enough energy.") if level.energy - held > colony.bank + level.generates else None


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


def _raise(colony: Colony, level: LocationLevel) -> None:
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


def _pay(colony: Colony, cost: Amounts) -> None:
    if paid := goods.fixed(cost):
        colony.spend(paid)
        colony.note(say("Paid %(goods)s", goods=in_words(paid)))
    if ANY in cost:
        colony.do_first(Lose(amount=cost[ANY], payment=True))


def _headline(founder: str, job: Job, card: str, on_task: bool) -> Message:
    match job:
        case Repair():
            return say("%(name)s repairs %(card)s", name=founder, card=card)
        case Raise(level=1):
            return say("%(name)s builds %(card)s", name=founder, card=card)
        case Raise():
            return say(
                "%(name)s upgrades %(card)s to level %(level)s", name=founder, card=card, level=job.level
            )
    if on_task:
        return say("%(name)s works on the task of %(card)s", name=founder, card=card)
    return say("%(name)s works at %(card)s", name=founder, card=card)
