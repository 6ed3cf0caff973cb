"""Keeps the camera told of the dice expected, the seats, and what each die that it saw came to count as.

All of it is derived from the game as it stands, so whatever leaves the game leaves the dice profile too.
"""

from collections.abc import Iterable, Sequence

from companion.games.catalogue import GAMES
from companion.games.dice import BLANK, DiceNeed, DiceRequest, DieKind
from companion.table.dice.camera_dice import camera_dice_of
from companion.table.history.entries import Entry
from companion.table.history.lines import Divergence
from companion.table.history.snapshot import GameSnapshot
from vision.dice import DieColour, ExpectedKind
from vision.worker.feedback import Basis, CameraFeedback, Expectation, Lesson


class FeedbackRelay:
    def __init__(self, camera: CameraFeedback) -> None:
        self._camera = camera
        self._game: GameSnapshot | None = None

    def follow(self, game: GameSnapshot | None, *, calibrating: bool = False) -> None:
        """Call after any number of changes. Only the net change is passed on."""
        before, self._game = self._game, game
        kinds = declared_kinds(game)
        if game is None or calibrating:
            self._camera.expect(Expectation(expected_kinds(kinds)))
        else:
            seats = len(game.rules.names)
            self._camera.expect(Expectation(expected_kinds(kinds, game.requests), seats, open_ended=False))
        if before and game and before.log is game.log:
            lines = Divergence.of(before.line(), game.line())
            left, joined = _faces(lines.old), _faces(lines.new)
            lessons = [
                Lesson(die, *face, Basis.WAIVED if die in game.tray.waived else Basis.PLAYED)
                for die, face in joined.items()
                if left.get(die) != face
            ]
            withdrawn = [die for die in left if die not in joined]
            if lessons or withdrawn:
                self._camera.learn(lessons, withdrawn)


def declared_kinds(game: GameSnapshot | None) -> tuple[DieKind, ...]:
    """The dice of the game on the table, or else of the first game on offer."""
    return (game and game.rules.dice) or next(iter(GAMES.values())).dice


def expected_kinds(
    kinds: Iterable[DieKind], requests: Sequence[DiceRequest] = ()
) -> tuple[ExpectedKind, ...]:
    """Every kind that may lie in the tray, narrowed by the first request for it."""
    needs = {need.kind: need for request in reversed(requests) for need in request.needs}
    return tuple(_expected(kind, needs.get(kind.id)) for kind in kinds if not kind.extra or kind.id in needs)


def _expected(kind: DieKind, need: DiceNeed | None) -> ExpectedKind:
    faces = (BLANK, *sorted(need.owned)) if need and need.owned else kind.faces
    count = need.count if need and kind.count else kind.count
    return ExpectedKind(kind.id, faces, DieColour(kind.colour) if kind.colour else None, count)


def _faces(moves: Iterable[Entry]) -> dict[str, tuple[str, str]]:
    return {die.id: (die.shows.kind, die.shows.face) for move in moves for die in camera_dice_of(move)}
