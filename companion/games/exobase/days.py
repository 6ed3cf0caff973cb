"""The order of a day, from set-up to the end of the game."""

from companion.games.exobase import goods, hazards
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import Answer, EndPhase, Finish, KeepTask, Rest, SetDoors, UseAbility
from companion.games.exobase.figures import CORE, HAB, Layout
from companion.games.exobase.goods import in_words
from companion.games.exobase.learning import missing
from companion.games.exobase.questions import open_question
from companion.games.exobase.rulebook import FOOD_TO_REST, FULL_HEALTH
from companion.games.exobase.state import Connect, HazardRoll, LookUp, Pawn, Phase, TargetRoll
from companion.games.messages import Message, RefusalError, say


def settle(colony: Colony) -> None:
    """Carry on until the player is needed."""
    while not colony.over and _advance(colony):
        pass
    cap = colony.capacity
    if excess := goods.total({name: max(0, held - cap) for name, held in colony.state.storage.items()}):
        colony.spend(excess)
        colony.note(say("No room to store %(goods)s", goods=in_words(excess)))


def _advance(colony: Colony) -> bool:
    if question := open_question(colony):
        if len(question.choices) > 1:
            return False
        question.answer(colony, next(iter(question.choices), None))
        return True
    match pending := colony.pending:
        case LookUp() if row := colony.cards.hazard(colony.setup.hardcore, pending.total):
            colony.drop_pending()
            hazards.suffer(colony, row)
        case TargetRoll() if not hazards.can_be_hit(colony):
            colony.drop_pending()
        case None if colony.state.phase is Phase.HAZARD:
            colony.change(phase=Phase.NIGHT)
        case None if colony.state.phase is Phase.PLACEMENT and all(pawn.placed for pawn in colony.living):
            _start_hazard(colony)
        case _:
            return False
    return True


def busy(colony: Colony) -> bool:
    return bool(colony.pending or open_question(colony))


def require_calm(colony: Colony) -> None:
    if busy(colony):
        raise RefusalError(say("Settle the open roll or question first."))


def answer(colony: Colony, command: Answer) -> None:
    question = open_question(colony)
    if question is None or question.id != command.question or command.choice not in question.choices:
        raise RefusalError(say("That question is no longer open."))
    question.answer(colony, command.choice)


def end_phase(colony: Colony, command: EndPhase) -> None:
    if command.phase != colony.state.phase:
        raise RefusalError(say("That phase is over."))
    require_calm(colony)
    if colony.state.phase is Phase.SETUP:
        _begin(colony)
    elif colony.state.phase is Phase.PLACEMENT:
        colony.note(say("Placement ends. The other founders stay in the Hab."))
        _start_hazard(colony)
    elif colony.days_left == 1 and colony.may_win:
        colony.change(ending="won")
    else:
        colony.change(day=colony.state.day + 1)
        if not colony.over:
            _morning(colony)


def _begin(colony: Colony) -> None:
    layout = colony.cards.find(Layout, "layout")
    if missing(colony) or layout is None:
        raise RefusalError(say("State the missing figures first."))
    diagonal = {HAB, layout.opposite_hab}
    if not any(site.doors for site in colony.state.sites):
        for name in CORE:
            colony.change_site(
                name, doors=tuple(other for other in CORE if (other in diagonal) != (name in diagonal))
            )
    _morning(colony)


def _morning(colony: Colony) -> None:
    home = tuple(
        Pawn(name=p.name, health=p.health, used=p.used, abilities=p.abilities) for p in colony.state.pawns
    )
    colony.change(turn=colony.state.turn + 1, phase=Phase.PLACEMENT, pawns=home, hazard=None)
    made = colony.production
    colony.note(say("Day %(day)s. Morning production: %(goods)s", day=colony.state.day, goods=in_words(made)))
    colony.change(morning=colony.store(made))


def _start_hazard(colony: Colony) -> None:
    colony.change(phase=Phase.HAZARD, agenda=(HazardRoll(),))


def set_doors(colony: Colony, command: SetDoors) -> None:
    name = colony.site(command.name).name
    doors = tuple(dict.fromkeys(colony.site(other).name for other in command.doors if other != name))
    for site in colony.state.sites:
        others = tuple(door for door in site.doors if door != name)
        colony.change_site(site.name, doors=(*others, name) if site.name in doors else others)
    colony.change_site(name, doors=doors)
    if colony.pending == Connect(site=name):
        colony.drop_pending()
    colony.note(say("%(card)s opens onto %(cards)s", card=name, cards=doors or say("nothing")))


def may_keep_task(colony: Colony, pawn: Pawn) -> bool:
    return colony.state.phase is Phase.NIGHT and pawn.task is not None and colony.in_the_deck(pawn.task)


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


def why_no_rest(colony: Colony) -> Message | None:
    if colony.state.phase is not Phase.NIGHT:
        return say("Founders rest at night.")
    if not colony.site(HAB).standing:
        return say("Nobody can rest without the Hab.")
    if colony.state.storage["food"] < FOOD_TO_REST:
        return say("Resting takes 2 food.")
    return None


def rest(colony: Colony, command: Rest) -> None:
    pawn = colony.living_pawn(command.founder)
    if why := why_no_rest(colony):
        raise RefusalError(why)
    if pawn.health == FULL_HEALTH:
        raise RefusalError(say("%(name)s is in full health.", name=pawn.name))
    colony.note(say("%(name)s rests, for 2 food", name=pawn.name))
    colony.spend({"food": FOOD_TO_REST})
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


def may_claim(colony: Colony) -> bool:
    """The win can be taken whenever nothing is half done: before the hazard roll, too."""
    calm = colony.pending in (None, HazardRoll()) and not open_question(colony)
    return calm and colony.state.turn > 0 and not colony.over and colony.may_win


def finish(colony: Colony, command: Finish) -> None:
    if command.ending == "won" and not may_claim(colony):
        raise RefusalError(say("The base is not ready yet."))
    colony.change(ending=command.ending)


def verdict(colony: Colony) -> Message | None:
    if colony.state.ending == "won":
        return say("The base will stand. You win with %(score)s points.", score=colony.score)
    if colony.state.ending == "resigned":
        return say("You gave up the base.")
    if not colony.living:
        return say("Every founder has died. The game is lost.")
    return say("Time has run out. The game is lost.") if colony.over else None
