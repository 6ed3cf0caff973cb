"""The choices that the rules leave to the player. Each is worked out afresh from the state."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from companion.games.exobase import goods, hazards
from companion.games.exobase.agenda import Hurt, Lose, PendingGain, Produce, Shelter, Strike
from companion.games.exobase.colony import Colony
from companion.games.exobase.figures import POWER_STATION
from companion.games.exobase.goods import ANY, RESOURCES, in_words
from companion.games.messages import Message, say


@dataclass(frozen=True)
class ColonyQuestion:
    id: str
    text: Message
    choices: Mapping[str, Message | str]
    resolve: Callable[[str], None]
    on_agenda: bool = True

    def answer(self, colony: Colony, choice: str | None) -> None:
        """`None` is for a question that has no choice left."""
        if self.on_agenda:
            colony.drop_pending()
        if choice is not None:
            self.resolve(choice)


def open_question(colony: Colony) -> ColonyQuestion | None:
    if question := _blackout(colony) or _spare_power(colony):
        return question
    match pending := colony.pending:
        case PendingGain():
            return _collect(colony, pending)
        case Produce():
            return _produce(colony, pending)
        case Lose():
            return _lose(colony, pending)
        case Hurt():
            return _hurt(colony, pending)
        case Strike():
            return _strike(colony, pending)
        case Shelter():
            return _shelter(colony, pending)
    return None


def preference(colony: Colony, choice: str) -> int:
    """Higher for a choice that a player is likelier to make."""
    match colony.pending:
        case PendingGain() if choice in RESOURCES:
            return -colony.state.storage[choice]
        case Lose() if choice in RESOURCES:
            return colony.state.storage[choice]
        case Produce() if choice in RESOURCES:
            return -colony.production[choice]
        case Hurt():
            return sum(pawn.health for pawn in colony.living if pawn.name == choice)
    return -(choice == POWER_STATION)


def power_up(colony: Colony, name: str) -> None:
    colony.change_site(name, powered=True)
    colony.note(say("%(card)s has power again", card=name))


def _cards(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def _blackout(colony: Colony) -> ColonyQuestion | None:
    if (short := -colony.bank) <= 0:
        return None

    def cut(name: str) -> None:
        colony.change_site(name, powered=False)
        colony.note(say("%(card)s has no power", card=name))

    users = [site for site in colony.standing if site.powered and colony.demand(site)]
    if short > sum(map(colony.demand, users)) - min(map(colony.demand, users)):
        users = users[:1]  # every one of them must go, so there is nothing to ask
    text = say("Energy is %(amount)s short. Which location loses power?", amount=short)
    return ColonyQuestion(
        f"{colony.state.turn}:blackout", text, _cards(site.name for site in users), cut, False
    )


def _spare_power(colony: Colony) -> ColonyQuestion | None:
    dark = [site for site in colony.standing if not site.powered]
    bank = colony.bank if dark else 0
    within_reach = [site for site in dark if colony.demand(site) <= bank]
    if not within_reach:
        return None
    if sum(map(colony.demand, within_reach)) <= bank:
        within_reach = within_reach[:1]  # there is enough for them all
    choices = _cards(site.name for site in within_reach)
    text = say("Which location gets its power back?")
    return ColonyQuestion(
        f"{colony.state.turn}:power", text, choices, lambda name: power_up(colony, name), False
    )


def _collect(colony: Colony, pending: PendingGain) -> ColonyQuestion:
    def name_the_type(resource: str) -> None:
        colony.do_first(
            pending.replace(goods=goods.total(goods.fixed(pending.goods), {resource: pending.goods[ANY]}))
        )

    def collect(resource: str) -> None:
        gain = goods.total(pending.goods, {resource: pending.change})
        colony.note(say("Gained %(goods)s", goods=in_words(gain)))
        colony.store(gain, say("Gained by %(name)s", name=pending.source))

    key = f"{colony.state.turn}:collect:{pending.source}"
    if ANY in pending.goods and sum(pending.goods.values()) + pending.change > 0:
        return ColonyQuestion(f"{key}:type", say("Which resource do you gain?"), RESOURCES, name_the_type)
    worked = list(goods.fixed(pending.goods))
    text = (
        say("Which resource gets the bonus?")
        if pending.change > 0
        else say("Which resource does the injury cost?")
    )
    return ColonyQuestion(
        key, text, {name: RESOURCES[name] for name in worked[: None if pending.change else 1]}, collect
    )


def _produce(colony: Colony, pending: Produce) -> ColonyQuestion:
    def produce(resource: str) -> None:
        more = {resource: pending.amount}
        colony.change_site(pending.site, chosen=goods.total(colony.site(pending.site).chosen, more))
        colony.note(say("Production rises by %(goods)s", goods=in_words(more)))

    text = say("Which production does %(card)s raise?", card=pending.site)
    return ColonyQuestion(f"{colony.state.turn}:produce:{pending.site}", text, RESOURCES, produce)


def _lose(colony: Colony, pending: Lose) -> ColonyQuestion:
    def pay(resource: str) -> None:
        colony.note(say("Paid %(goods)s", goods=in_words({resource: pending.amount})))
        colony.spend({resource: pending.amount}, colony.notes[-1])

    key = f"{colony.state.turn}:lose"
    if pending.payment:
        held = {
            name: word for name, word in RESOURCES.items() if colony.state.storage[name] >= pending.amount
        }
        return ColonyQuestion(key, say("Pay %(amount)s of which resource?", amount=pending.amount), held, pay)
    text = say("Lose %(amount)s of which resource?", amount=pending.amount)
    return ColonyQuestion(
        key, text, RESOURCES, lambda resource: hazards.lose(colony, {resource: pending.amount})
    )


def _hurt(colony: Colony, pending: Hurt) -> ColonyQuestion:
    def hurt(name: str) -> None:
        amount = pending.amount if len(colony.living) == 1 else 1
        colony.hurt(name, amount)
        if amount < pending.amount:
            colony.do_first(Hurt(amount=pending.amount - amount))

    choices = {
        pawn.name: say("%(name)s (health %(health)s)", name=pawn.name, health=pawn.health)
        for pawn in colony.living
    }
    text = say("Who loses 1 health? %(amount)s to go.", amount=pending.amount)
    return ColonyQuestion(f"{colony.state.turn}:hurt:{pending.amount}", text, choices, hurt)


def _strike(colony: Colony, pending: Strike) -> ColonyQuestion:
    text = say("Several locations show %(face)s. Which takes the damage?", face=pending.face)
    choices = _cards(hazards.targets(colony, pending.face))
    key = f"{colony.state.turn}:strike:{pending.number}"
    return ColonyQuestion(key, text, choices, lambda name: hazards.strike(colony, name))


def _shelter(colony: Colony, pending: Shelter) -> ColonyQuestion:
    def move(name: str) -> None:
        colony.change_pawn(pending.founder, site=name)
        colony.note(say("%(name)s moves to %(card)s", name=pending.founder, card=name))

    choices = _cards(site.name for site in colony.neighbours(pending.ruin))
    text = say("Where does %(name)s take shelter?", name=pending.founder)
    return ColonyQuestion(f"{colony.state.turn}:shelter:{pending.founder}", text, choices, move)
