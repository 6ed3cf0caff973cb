"""What a game's folder of pages gives the shell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from flask import Blueprint
from pydantic import SkipValidation, validate_call

from companion.games.messages import Message, say
from companion.games.rules import AnyRules
from companion.table.commands import Actor
from companion.table.history.boards import Instructions
from companion.table.history.snapshot import GameSnapshot, RolledDie
from web.markup import DieLook
from web.regions import Regions
from web.roster import told
from web.services import Link

Context = Mapping[str, Any]
SheetT = TypeVar("SheetT", bound=Callable[..., Context])


def plain_die(kind: str, face: str) -> DieLook:
    return DieLook(say("Die showing %(face)s", face=face))


@dataclass(frozen=True)
class Viewpoint:
    """A game as one page sees it. Templates get these as `game`, `seat`, `actor` and `view`."""

    game: GameSnapshot
    seat: int | None
    actor: Actor
    past: bool = False
    """Whether the game is shown as it once stood, to add a move there."""

    @cached_property
    def view(self) -> Any:
        return self.game.rules.view(self.game.state, self.seat)

    @cached_property
    def told(self) -> Instructions:
        return told(self.game, self.seat)


At = SkipValidation[Viewpoint]
"""The type of a sheet's first argument."""


@dataclass(frozen=True)
class GamePages:
    """The templates are `new` and `review`, in a folder named after the blueprint.

    `static/game.css` is loaded on every page of the game.
    """

    rules: type[AnyRules]
    title: Message
    blurb: Message
    blueprint: Blueprint
    counters: Mapping[str, Message]
    """What to call each of `Status.tallies`."""
    phone: Callable[[Viewpoint], Regions] = lambda at: {}
    """A seat's regions. `seat` lays out the rest, and has slots for those of the shell."""
    screen: Callable[[Viewpoint], Regions] = lambda at: {}
    """The table screen's regions, under `board`."""
    counter_icon: Callable[[str], str] = lambda name: ""
    meanings: Mapping[str, tuple[str, Message]] = field(default_factory=dict)
    """An icon and a sentence for each name in a `data-explain`."""
    has_question: Callable[[Any], bool] = lambda view: False
    """Whether a seat's view asks something that play does not wait for."""
    dice_that_matter: Callable[[Sequence[RolledDie]], Sequence[RolledDie]] = list
    uses_dice: bool = True
    """Without dice, the shell leaves out the tray and the camera."""
    die_look: Callable[[str, str], DieLook] = plain_die
    review: Callable[[GameSnapshot], Context] = lambda game: {}
    """What `review.html` needs besides the game and its shared view."""
    links: tuple[Link, ...] = ()
    """Its editors, for the settings."""
    scripts: tuple[str, ...] = ()
    """Modules in its static folder, loaded on every page of the game."""
    styles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """More stylesheets for the `phone` or the `screen`."""
    sheets: dict[str, Callable[..., Context]] = field(default_factory=dict)

    def template(self, name: str) -> str:
        return f"{self.blueprint.name}/{name}.html"

    def sheet(self, prepare: SheetT) -> SheetT:
        """Serve `sheets/<function name>.html` with what the function returns.

        It takes an `At`, then the sheet's arguments, which are checked against its annotations.
        """
        self.sheets[prepare.__name__] = checked(prepare)
        return prepare


def checked(prepare: Callable[..., Context]) -> Callable[..., Context]:
    return validate_call(config={"arbitrary_types_allowed": True})(prepare)
