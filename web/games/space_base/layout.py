"""Which parts of a view the pages give room to."""

from collections.abc import Sequence

from companion.games.messages import Message
from companion.games.pieces import Change, Placement
from companion.games.space_base.dice import BLANK, PATROL
from companion.games.space_base.goods import Goods
from companion.games.space_base.views.types import Gained, SeatView, SpaceBaseView
from companion.table.history.snapshot import RolledDie


def counters_in(view: SpaceBaseView, own: Goods | None = None) -> list[str]:
    """In the order of the real board."""
    tokens = ["tokens"] if view.shipyard or (own and own.tokens) else []
    return tokens if view.dice_only else ["credits", "income", "vp", *tokens]


def readings(view: SpaceBaseView, changes: Sequence[Change]) -> list[tuple[str, Placement, int]]:
    """Each of the seat's counters, with where its cube was last shown and where it belongs."""
    assert view.me
    now, before = view.me.goods._asdict(), {change.piece.name: change.before or 0 for change in changes}
    return [(name, before.get(name, now[name]), now[name]) for name in counters_in(view, view.me.goods)]


def choices(me: SeatView) -> list[Gained]:
    """The payments that could be taken another way. With no cards recorded, only a spending one matters."""
    return [
        paid
        for paid in me.gained
        if paid.kind != "hit"
        and (
            paid.buttons
            or paid.cures
            or any(each.payout.spends or not me.may_collect for each in paid.outcomes)
        )
    ]


def reminders(me: SeatView) -> list[Message]:
    """What the latest payments leave to be settled by hand."""
    return [reminder for paid in me.gained if paid.current for reminder in paid.payout.reminders]


def has_question(view: SpaceBaseView) -> bool:
    return bool(view.me and view.me.questions)


def dice_that_matter(dice: Sequence[RolledDie]) -> list[RolledDie]:
    """All but blank Plutonium. A blank patrol die stays, since it may be a misread ship."""
    return [die for die in dice if die.face != BLANK or die.kind == PATROL]
