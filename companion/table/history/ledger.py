"""Every change of a counter with its cause, and the turn's total."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.games.commands import Role
from companion.games.messages import Message, say
from companion.games.pieces import Posting
from companion.table.history.entries import Entry
from companion.table.history.log import Log


@dataclass(frozen=True)
class LedgerLine:
    turn: int
    cause: Message
    amounts: Mapping[str, int]
    balances: Mapping[str, int]
    """The seat's counters after this line."""
    reward: bool
    moves: tuple[Entry, ...]
    """The moves that made it, oldest first. The opening balance has none."""
    formality: bool = False
    """Whether all that the seat did was to pass, or the like."""


def postings_of(log: Log, entry: Entry) -> Sequence[Posting]:
    move = entry.played
    if move.postings is not None or move.parent is None:
        return move.postings or ()
    before, after = (log.rules.status(log.state(number)) for number in (move.parent, entry.id))
    reward = move.is_roll or move.key is not None
    return [
        posting.replace(reward=reward) for posting in after.postings_since(before, entry.headline, entry.turn)
    ]


def summed(amounts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for each in amounts:
        total.update(each)
    return {name: amount for name, amount in total.items() if amount}


def ledger(log: Log, tip: int, seat: int) -> list[LedgerLine]:
    """A seat's lines, oldest first. Its own moves have a line even where they moved no counter."""
    opening, *moves = reversed(list(log.line(tip)))
    merged: dict[object, list[tuple[Posting, Entry]]] = {}
    for entry in moves:
        postings = [posting for posting in postings_of(log, entry) if posting.seat == seat]
        if not postings and entry.played.seat == seat:
            postings = [Posting(seat=seat, amounts={}, cause=entry.headline, turn=entry.turn, reward=False)]
        for place, posting in enumerate(postings):
            merged.setdefault(posting.key or (entry.id, place), []).append((posting, entry))
    balances = dict(log.rules.status(log.state(opening.id)).tallies[seat])
    held = summed([balances])
    lines = [LedgerLine(opening.turn, say("At the start"), held, balances, False, ())] if held else []
    for parts in merged.values():
        latest, _ = parts[-1]
        amounts = summed(posting.amounts for posting, _ in parts)
        balances = balances | {name: balances.get(name, 0) + amount for name, amount in amounts.items()}
        makers = tuple({entry.id: entry for _, entry in parts}.values())
        formality = not amounts and log.command(makers[-1].played).role is Role.FORMALITY
        lines.append(
            LedgerLine(latest.turn, latest.cause, amounts, balances, latest.reward, makers, formality)
        )
    return lines


def latest_rewards(log: Log, line: Iterator[Entry]) -> tuple[int, list[Posting]]:
    """The last turn that had a roll or a reward, and all that it has paid."""
    turn = 0
    rewards: list[Posting] = []
    for entry in line:
        if entry.turn < turn - 1:  # a move may pay for the turn after its own, and no further
            break
        paid = [posting for posting in postings_of(log, entry) if posting.reward]
        rolled = entry.played.is_roll and not entry.played.void
        turn = max(turn, entry.turn * rolled, *(posting.turn for posting in paid))
        rewards[:0] = paid
    return turn, [posting for posting in rewards if posting.turn == turn]
