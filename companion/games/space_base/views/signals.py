"""What the table and the lights are told."""

from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.outline import Outline
from companion.games.rules import Status
from companion.games.space_base.model import words
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.model.state import HitReceipt, PrizeReceipt, Seat
from companion.games.space_base.play import closing, opening, overruns, plutonium, turns
from companion.games.space_base.play.context import RulesContext

TONES = {"credits": Tone.MONEY, "income": Tone.GROWTH, "vp": Tone.POINTS, "tokens": Tone.SPECIAL}


def status(game: RulesContext) -> Status:
    state = game.state
    playing = bool(game.turn.number) and not state.winners
    return Status(
        turn=game.turn.number,
        active=game.turn.active if playing else None,
        awaited=awaited(game) or (plutonium.asked(game) if playing else ()),
        over=bool(state.winners),
        winners=state.winners,
        computers=tuple(index for index, seat in enumerate(state.seats) if seat.is_computer),
        self_throwing=tuple(index for index, seat in enumerate(state.seats) if seat.throws),
        absent=tuple(index for index, seat in enumerate(state.seats) if seat.player != "person"),
        tallies=tuple(seat.goods._asdict() for seat in state.seats),
    )


def outline(game: RulesContext) -> Outline:
    state, setup = game.state, game.setup
    return Outline(
        mode=words.mode(setup.mode),
        story=None if setup.mode is Mode.BASE else state.story,
        scores=() if setup.dice_only else tuple(seat.goods.vp for seat in state.seats),
        first=state.first if game.turn.number else None,
        rounds=game.round,
    )


def cues(game: RulesContext) -> Cues:
    gauge = None
    if Rule.NEUROMYCELIA in game.rules:
        track = game.track
        hazards = tuple(space for space, level in enumerate(track.spaces, 1) if level)
        gauge = Gauge(position=track.position(game.state.marker), length=len(track.spaces), hazards=hazards)
    return Cues(
        seats=tuple(_cue(seat, game.turn.number - game.turn.unrolled) for seat in game.state.seats),
        gauge=gauge,
        alarm=bool(game.turn.overrun or overruns.awaited(game)) and not game.state.winners,
        arrival=game.turn.patrol is not None,
    )


def awaited(game: RulesContext) -> tuple[int, ...]:
    if game.state.winners:
        return ()
    if not game.turn.number:
        return opening.awaited(game)
    if game.turn.closed:
        return closing.awaited(game)
    return overruns.awaited(game) or tuple(index for index, _ in turns.bonus_queue(game)[:1])


def _cue(seat: Seat, turn: int) -> SeatCue:
    """What the turn has paid besides counters, which the table adds from the ledger."""
    special = 0
    for receipt in seat.receipts:
        if receipt.turn == turn:
            special += len(receipt.follow_ups) + sum(
                change for change in receipt.cubes.values() if change > 0
            )
            special += isinstance(receipt, PrizeReceipt) and not any(receipt.goods)
            special += isinstance(receipt, HitReceipt) and receipt.die.green is not None
    return SeatCue(gains=(Gain(tone=Tone.SPECIAL, amount=special),) if special else ())
