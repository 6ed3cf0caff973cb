"""Which parts of a view the pages give room to."""

from collections.abc import Sequence

from companion.games.messages import Message
from companion.games.pieces import Change, Placement
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.dice import BLANK, PATROL
from companion.games.space_base.views.types import Gained, SeatView, SpaceBaseView
from companion.table.history.snapshot import RolledDie


def counters_in(view: SpaceBaseView, own: Goods | None = None) -> list[str]:
    """In the order of the real board."""
    tokens = ["tokens"] if view.shipyard or (own and own.tokens) else []
    return tokens if view.dice_only else ["credits", "income", "vp", *tokens]


def readings(view: SpaceBaseView, changes: Sequence[Change]) -> list[tuple[str, Placement, int]]:
    """Each of the seat's counters, with where its cube was last shown and where it belongs."""
    assert view.me
    now: dict[str, int] = view.me.goods._asdict()
    before: dict[str, Placement] = {change.piece.name: change.before or 0 for change in changes}
    return [(name, before.get(name, now[name]), now[name]) for name in counters_in(view, view.me.goods)]


def has_choice(paid: Gained, *, dice_only: bool = False) -> bool:
    """With no cards recorded, another way is worth offering only if it spends something."""
    outcomes = any(each.payout.spends or not dice_only for each in paid.outcomes)
    return paid.kind != "hit" and bool(paid.buttons or paid.cures or outcomes)


def choices(view: SpaceBaseView) -> list[Gained]:
    """The payments in the total that could be taken another way. Older ones wait on the turn's sheet."""
    assert view.me
    recent = (paid for paid in view.me.gained if paid.current or not view.dice)
    open_to_choice = (paid for paid in recent if has_choice(paid, dice_only=view.dice_only))
    return sorted(open_to_choice, key=lambda paid: not paid.cures)  # a missed cure costs the most


def reminders(me: SeatView) -> list[Message]:
    """What the latest payments leave to be settled by hand."""
    return [reminder for paid in me.gained if paid.current for reminder in paid.payout.reminders]


def closed_sectors(me: SeatView) -> list[int]:
    """Where no card can be stationed."""
    return [
        each.number
        for each in me.sectors
        if each.overrun or (each.station and each.station.card.kind == "colony")
    ]


def has_question(view: SpaceBaseView) -> bool:
    return bool(view.me and view.me.questions)


def dice_that_matter(dice: Sequence[RolledDie]) -> list[RolledDie]:
    """All but blank Plutonium. A blank patrol die stays, since it may be a misread ship."""
    return [die for die in dice if die.face != BLANK or die.kind == PATROL]


def breadth(name: str) -> float:
    """In ordinary letters, for choosing a size of type that fits."""
    return sum(
        1.7 if letter in "MWmw@" or ord(letter) > 0x2FFF else 1.2 if letter.isupper() else 1
        for letter in name
    )
