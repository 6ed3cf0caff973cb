"""Where a late answer belongs, and how a move stands once its past has changed."""

from companion.games.commands import Command, Roll
from companion.games.exobase import by_hand, commands, crew, days, ending, rolls
from companion.games.exobase.agenda import Connect, LookUp
from companion.games.exobase.colony import Colony
from companion.games.exobase.figures import Hazard
from companion.games.exobase.obstacles import obstacle
from companion.games.exobase.postponing import DayMoment, catch_up, moment, now
from companion.games.exobase.questions import open_question
from companion.games.exobase.state import DayPhase, Postponed
from companion.games.messages import say


def is_late(colony: Colony, command: Command) -> bool:
    if isinstance(command, commands.Place | commands.Rest | commands.KeepTask):
        due = moment(command.turn, _phase_of(command))
        return command.turn > 0 and (due < now(colony) or (due == now(colony) and colony.over))
    return any(_answers(colony, command, entry) for entry in colony.state.postponed)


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
            due = moment(command.turn, _phase_of(command))
            catch_up(colony, lambda: now(colony) == due and not days.busy(colony), due, passed)
            return _overruling(colony, command)
        case commands.Recall():
            catch_up(colony, lambda: by_hand.may_recall(colony), now(colony), passed)
        case commands.Skip():
            catch_up(
                colony, lambda: colony.pending and colony.pending.type == command.pending, now(colony), passed
            )
        case commands.EndColony(ending="won") if colony.may_win:
            catch_up(colony, lambda: ending.is_calm(colony), _through_the_hazard(colony), passed)
        case commands.AdjustColony():
            value, allowed = by_hand.reading(colony, command.counter, command.of)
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

    catch_up(colony, wanted, moment(turn, DayPhase.HAZARD), say("That roll is not wanted now."))


def _through_the_hazard(colony: Colony) -> DayMoment:
    """Now, or the Hazard phase if it will start by itself once the last placement is settled."""
    everyone_placed = all(pawn.placed for pawn in colony.living)
    return max(now(colony), moment(colony.state.turn, DayPhase.HAZARD)) if everyone_placed else now(colony)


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
