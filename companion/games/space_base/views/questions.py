"""What a seat has to decide, the most pressing first."""

from collections.abc import Iterator

from companion.games.messages import Message, say
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.chances import FACES
from companion.games.space_base.model.commands import (
    Answer,
    ConfirmOwner,
    DraftShips,
    Forecast,
    LetStand,
    Overrun,
    Waive,
)
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import closing, overruns, plutonium, prizes, tasks
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views import gained
from companion.games.space_base.views.types import Button, Question


def questions(game: RulesContext, index: int) -> Iterator[Question]:
    seat, turn = game.seat(index), game.turn.number
    if game.state.winners or index not in game.playing:
        return
    if not seat.ready:
        yield _draft(game, index)
    if Rule.SECTOR_13 in game.rules and not seat.console.forecast:
        buttons = tuple(
            Button(words.numbers([n]), Forecast(seat=index, turn=turn, numbers=(n,))) for n in FACES
        )
        yield Question(
            "forecast", "forecast", say("Put your free forecast cube on a number"), buttons, blocking=not turn
        )
    for due in seat.overruns_due[:1]:
        title = say("Overrun! Lay a level %(level)s card face down in which sector?", level=due.level)
        buttons = _overrun_buttons(game, index, due.turn)
        yield Question(f"overrun:{due.turn}", "overrun", title, buttons, blocking=True)
    for prize in prizes.undecided(game, index):
        title = say("Your forecast came true. Return a cube to collect sector 13?")
        buttons = gained.prize_buttons(game, index, prize)
        yield Question(prize.id, "prize", title, buttons, cures=gained.curable(game, index, prize))
    yield from (task_question(game, index, task) for task in tasks.answerable(game, index))
    yield from _owner_questions(game, index)
    for mismatch in seat.mismatches:
        stands = Button(say("It stands"), LetStand(seat=index, move=mismatch.key))
        yield Question(
            f"mismatch:{mismatch.key}", "mismatch", mismatch.text, (stands,), retract=mismatch.key or None
        )
    if index in closing.awaited(game):
        done = Button(say("I am done"), Waive(seat=index, turn=turn))
        yield Question("last", "last", say("The game is ending. Make your last choices."), (done,))
    if turn and (level := overruns.coming(game)) and not (seat.overrun_due or game.turn.closed):
        buttons = _overrun_buttons(game, index, turn + 1)
        if len(buttons) > 1:
            title = say("A level %(level)s overrun comes next turn. Choose its sector now?", level=level)
            yield Question(f"overrun:{turn + 1}", "overrun", title, buttons)


def _owner_questions(game: RulesContext, index: int) -> Iterator[Question]:
    """One question for symbols that are alike, since either answer would be the same."""
    asked = (symbol.hit for symbol in game.state.unclaimed if index in plutonium.candidates(game, symbol))
    for turn, die in dict.fromkeys(asked):
        mine = ConfirmOwner(seat=index, turn=turn, die=die, mine=True)
        yield Question(
            f"owner:{turn}:{die.kind}:{die.face}",
            "owner",
            say("Is this yours? %(die)s", die=words.die(die)),
            (Button(say("It is mine"), mine), Button(say("Not mine"), mine.replace(mine=False))),
            die=die,
        )


def _draft(game: RulesContext, index: int) -> Question:
    if game.setup.in_progress:
        done = Button(say("That is my console"), DraftShips(seat=index))
        title = say("Tap each sector where you have bought a card")
        return Question("console", "console", title, (done,), blocking=True)
    if not game.setup.light_speed:
        return Question("draft", "draft", say("Which level 1 ship did you draw?"), blocking=True)
    drafted = game.seat(index).drafted
    buttons = [Button(say("That is all"), DraftShips(seat=index, picks=drafted))]
    if drafted:
        buttons.append(Button(say("Start again"), DraftShips(seat=index, done=False)))
    return Question(
        "draft", "draft", say("Which of your six ships are you buying?"), tuple(buttons), blocking=True
    )


def _overrun_buttons(game: RulesContext, index: int, turn: int) -> tuple[Button, ...]:
    plan = game.seat(index).overrun_plan
    return tuple(
        Button(
            words.numbers([sector]), Overrun(seat=index, turn=turn, sector=sector), selected=sector == plan
        )
        for sector in overruns.free_sectors(game, index)
    )


def task_question(game: RulesContext, index: int, task: Task) -> Question:
    icon = task.effect.icon
    skip = Button(say("Done") if icon is Icon.DEPLOY_ANY else say("Skip"), Answer(seat=index, task=task.id))
    if icon is Icon.BONUS_ROLL:
        return Question(task.id, "bonus", say("Make a bonus roll with the clear dice"), skip=skip)
    if icon in SHOPPING:
        return Question(
            task.id, "shop", say("You may: %(effect)s", effect=words.effect(task.effect)), skip=skip
        )
    by_sector = tuple(
        Button(words.numbers([sector]), Answer(seat=index, task=task.id, sector=sector))
        for sector in tasks.sectors_for(game, index, task)
    )
    by_card = tuple(
        Button(_card_label(game, index, card), Answer(seat=index, task=task.id, card=card))
        for card in tasks.cards_for(game, index, task)
    )
    return Question(
        task.id, "sector" if by_sector else "card", _prompt(game, index, task), by_sector + by_card, skip
    )


def _prompt(game: RulesContext, index: int, task: Task) -> Message:
    match task.effect.icon:
        case Icon.MOVE_CHARGE if not task.picked:
            return say("Move a charge from which card?")
        case Icon.PLACE_CHARGE | Icon.MOVE_CHARGE:
            return say("Put a charge on which card?")
        case Icon.DEPLOY_ANY:
            return say("Deploy the ship in which sector?")
        case Icon.MOVE_DEPLOYED:
            return say("Move which sector's deployed ships one to the right?")
        case Icon.SWAP_SIDES if not task.picked:
            return say("Swap which stationed ship with a deployed one?")
    mover = task.picked or task.card
    name = game.card_name(index, mover) if mover else words.NOTHING
    return say("%(card)s changes places with which ship?", card=name)


def _card_label(game: RulesContext, index: int, card: str) -> Message:
    spot = game.fleet(index).spots[card]
    name = words.held(game.cards[card], spot)
    if spot.deployed or game.cards[card].kind == "start":
        return words.listed([name])
    return say("%(card)s, in %(sector)s", card=name, sector=spot.sector)
