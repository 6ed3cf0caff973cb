"""What founders do besides their jobs: take abilities, use them, and rest."""

from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import KeepTask, Rest, UseAbility
from companion.games.exobase.figures import HAB
from companion.games.exobase.rulebook import FOOD_TO_REST, FULL_HEALTH
from companion.games.exobase.state import DayPhase, Pawn
from companion.games.messages import Message, RefusalError, say


def may_keep_task(colony: Colony, pawn: Pawn) -> bool:
    return colony.state.phase is DayPhase.NIGHT and pawn.task is not None and colony.in_the_deck(pawn.task)


def keep_task(colony: Colony, command: KeepTask) -> None:
    pawn = colony.living_pawn(command.founder)
    if pawn.task is None or not may_keep_task(colony, pawn):
        raise RefusalError(say("%(name)s has no task card to take.", name=pawn.name))
    colony.change(tucked=(*colony.state.tucked, pawn.task))
    colony.change_pawn(pawn.name, abilities=(*pawn.abilities, pawn.task))
    colony.note(
        say(
            "%(name)s takes the ability of %(card)s, which can no longer be built",
            name=pawn.name,
            card=pawn.task,
        )
    )


def lacks_food(colony: Colony) -> bool:
    return colony.state.storage["food"] < FOOD_TO_REST


def why_no_rest(colony: Colony, *, my_board: bool = False) -> Message | None:
    if colony.state.phase is not DayPhase.NIGHT:
        return say("Founders rest at night.")
    if not colony.site(HAB).standing:
        return say("Nobody can rest without the Hab.")
    if lacks_food(colony) and not my_board:
        return say("Resting takes 2 food.")
    return None


def rest(colony: Colony, command: Rest) -> None:
    pawn = colony.living_pawn(command.founder)
    if why := why_no_rest(colony, my_board=command.my_board):
        raise RefusalError(why)
    if pawn.health == FULL_HEALTH:
        raise RefusalError(say("%(name)s is in full health.", name=pawn.name))
    resting, cost = say("%(name)s rests, for 2 food", name=pawn.name), {"food": FOOD_TO_REST}
    colony.note(resting)
    colony.trust_the_board(cost)
    colony.spend(cost, resting)
    colony.heal(pawn.name, 1)


def use_ability(colony: Colony, command: UseAbility) -> None:
    pawn = colony.living_pawn(command.founder)
    card = colony.cards.founder(pawn.name)
    if command.task is None and pawn.used < card.uses:
        colony.change_pawn(pawn.name, used=pawn.used + 1)
        text = card.instant
    elif command.task in pawn.abilities and (task := colony.cards.task(command.task)).instant:
        colony.change_pawn(pawn.name, abilities=tuple(name for name in pawn.abilities if name != task.name))
        text = task.ability.text
    else:
        raise RefusalError(say("%(name)s has no such instant ability left.", name=pawn.name))
    colony.note(say("%(name)s uses an instant ability", name=pawn.name))
    if text:
        colony.note(say("Settle by hand: %(text)s", text=text))
