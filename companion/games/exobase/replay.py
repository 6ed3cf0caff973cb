"""Where a move belongs, how it stands once its past has changed, and going on past an open question."""

from collections.abc import Callable
from enum import IntEnum, auto

from companion.games.commands import Address, Command, Roll
from companion.games.dice import DiceRequest
from companion.games.exobase import by_hand, commands, crew, days, keys, placement, rolls
from companion.games.exobase.agenda import Connect, DangerCheck, LookUp
from companion.games.exobase.colony import Colony
from companion.games.exobase.commands import WaivePostponed
from companion.games.exobase.figures import Hazard
from companion.games.exobase.placement import obstacle
from companion.games.exobase.questions import open_question, preference
from companion.games.exobase.state import DayPhase, Postponed
from companion.games.messages import Message, RefusalError, say


class DayStep(IntEnum):
    """Logs hold these numbers."""

    PLACEMENT = auto()
    END_OF_PLACEMENT = auto()
    HAZARD = auto()
    NIGHT = auto()
    END_OF_NIGHT = auto()
    OVER = auto()


GameTime = tuple[int, int]
"""A turn, and a phase by its place in the day."""
_STEP_OF_PHASE = {DayPhase.HAZARD: DayStep.HAZARD, DayPhase.NIGHT: DayStep.NIGHT}


def address(colony: Colony, command: Command) -> Address:
    """Moves are numbered in twos, which leaves room for a question that one of them passes over."""
    state = colony.state
    for entry in state.postponed:
        if _answers(colony, command, entry):
            return entry.address or Address(state.turn - 1, 0)
    turn, step = (
        state.turn,
        DayStep.OVER if colony.over else _STEP_OF_PHASE.get(state.phase, DayStep.PLACEMENT),
    )
    match command:
        case commands.EndPhase():
            turn = command.turn
            step = DayStep.END_OF_NIGHT if command.phase == DayPhase.NIGHT else DayStep.END_OF_PLACEMENT
        case commands.Place():
            turn, step = command.turn, DayStep.PLACEMENT
        case commands.Rest() | commands.KeepTask():
            turn, step = command.turn, DayStep.NIGHT
        case Roll() if command.request.endswith(":hazard"):
            step = max(step, DayStep.HAZARD)
    return Address(turn, step, 2 * state.moves, latest=step)


def count(colony: Colony, before: Colony, command: Command) -> None:
    """Count a move, and give what it has postponed the address just before its own."""
    state, known = colony.state, len(before.state.postponed)
    if new := [entry for entry in state.postponed[known:] if entry.address is None]:
        turn, step, order, _ = address(before, command)
        addressed = (entry.replace(address=Address(turn, step, order - 1)) for entry in new)
        colony.change(postponed=(*state.postponed[:known], *addressed))
    colony.change(moves=state.moves + 1 if state.turn == before.state.turn else 0)


def reach(colony: Colony, command: Command) -> None:
    """A throw or an answer does not wait for the questions ahead of it."""
    if isinstance(command, Roll) and not rolls.wanted(colony):
        _reach_roll(colony, command, colony.state.turn)
    elif isinstance(command, commands.ChooseOption):

        def asked() -> bool:
            question = open_question(colony)
            return question is not None and question.id == command.question

        catch_up(colony, asked, _through_the_hazard(colony), say("That question is no longer open."))


def force(colony: Colony, command: Command) -> Command:
    """Bring the game to a logged move, and return the form of it that stands whatever is now lacking."""
    passed = say("That phase is over.")
    match command:
        case Roll():
            _reach_roll(colony, command, int(command.request.partition(":")[0]))
        case commands.Place() | commands.Rest() | commands.KeepTask() | commands.EndPhase():
            due = time_of(command.turn, _phase_of(command))
            catch_up(colony, lambda: now(colony) == due and not days.busy(colony), due, passed)
            return _overruling(colony, command)
        case commands.Recall():
            catch_up(colony, lambda: by_hand.may_recall(colony), now(colony), passed)
        case commands.Skip():
            catch_up(
                colony, lambda: colony.pending and colony.pending.type == command.pending, now(colony), passed
            )
        case commands.EndColony(ending="won") if colony.may_win:
            catch_up(colony, lambda: days.is_settled(colony), _through_the_hazard(colony), passed)
        case commands.AdjustColony():
            value, allowed = by_hand.counter_value(colony, command.counter, command.of)
            return command.replace(by=min(max(value + command.by, allowed[0]), allowed[-1]) - value)
    return command


def _overruling(colony: Colony, command: Command) -> Command:
    if isinstance(command, commands.Place) and obstacle(colony, command.job):
        colony.change(unconfirmed=True)
        return command.replace(job=command.job.replace(my_board=True))
    if isinstance(command, commands.Rest) and not command.my_board and crew.lacks_food(colony):
        colony.change(unconfirmed=True)
        return command.replace(my_board=True)
    return command


def _reach_roll(colony: Colony, command: Roll, turn: int) -> None:
    def wanted() -> bool:
        request = rolls.wanted(colony)
        return request is not None and request.id == command.request

    catch_up(colony, wanted, time_of(turn, DayPhase.HAZARD), say("That roll is not wanted now."))


def _through_the_hazard(colony: Colony) -> GameTime:
    """Now, or the Hazard phase if it will start by itself once the last placement is settled."""
    everyone_placed = all(pawn.placed for pawn in colony.living)
    return max(now(colony), time_of(colony.state.turn, DayPhase.HAZARD)) if everyone_placed else now(colony)


def _phase_of(command: commands.DayCommand) -> str:
    if isinstance(command, commands.EndPhase):
        return command.phase
    return DayPhase.PLACEMENT if isinstance(command, commands.Place) else DayPhase.NIGHT


def _answers(colony: Colony, command: Command, entry: Postponed) -> bool:
    match command, entry.pending:
        case Roll(request=asked) | commands.ChooseOption(question=asked), _:
            return asked == entry.id
        case commands.SetDoors(name=name), Connect(site=site):
            return name == site
        case commands.StateFigures(figures=figures), LookUp(total=total):
            rows = (row for row in figures if isinstance(row, Hazard))
            return any(row.hardcore == colony.setup.hardcore and row.low <= total <= row.high for row in rows)
    return False


def time_of(turn: int, phase: str) -> GameTime:
    return turn, list(DayPhase).index(DayPhase(phase))


def now(colony: Colony) -> GameTime:
    return time_of(colony.state.turn, colony.state.phase)


def catch_up(colony: Colony, arrived: Callable[[], object], latest: GameTime, refusal: Message) -> None:
    """Postpone whatever is open, and end phases, until a move can be made."""
    while not arrived():
        if colony.over or now(colony) > latest:
            raise RefusalError(refusal)
        if not postpone(colony):
            if now(colony) == latest:
                raise RefusalError(refusal)
            days.move_on(colony)
        days.settle(colony)


def postpone(colony: Colony) -> bool:
    """Returns whether anything was open."""
    pending = colony.pending
    if question := open_question(colony):
        choice = max(question.choices, key=lambda choice: preference(colony, choice))
        entry = Postponed(id=question.id, text=question.text, choices=question.choices, assumed=choice)
        question.answer(colony, choice)
    elif request := rolls.wanted(colony):
        entry = Postponed(id=request.id, text=request.title, request=request)
        colony.drop_pending()
        if isinstance(pending, DangerCheck):
            placement.complete(colony, pending.founder, pending.job)
    elif isinstance(pending, Connect):
        text = say("Doors of %(card)s", card=pending.site)
        entry = Postponed(id=f"doors:{pending.site}", text=text, pending=pending)
        colony.drop_pending()
    elif isinstance(pending, LookUp):
        text = say("Hazard %(totals)s", totals=pending.total)
        entry = Postponed(id=keys.hazard(colony.setup.hardcore, pending.total), text=text, pending=pending)
        colony.drop_pending()
    else:
        return False
    colony.change(postponed=(*colony.state.postponed, entry))
    return True


def next_roll(colony: Colony) -> DiceRequest | None:
    """The roll that is wanted, or else the one behind the open questions, which may be thrown early."""
    if colony.state.postponed and (request := colony.state.postponed[0].request):
        return request
    if request := rolls.wanted(colony):
        return request
    while not colony.over and postpone(colony):
        days.settle(colony)
        if request := rolls.wanted(colony):
            return request.replace(awaited=False)
    return None


def waive(colony: Colony, command: WaivePostponed) -> None:
    kept = tuple(entry for entry in colony.state.postponed if entry.id != command.postponed)
    if kept == colony.state.postponed:
        raise RefusalError(say("That question is no longer open."))
    colony.change(postponed=kept)
    colony.note(say("A roll or question was skipped, to be settled by hand"))
