"""What everyone sees."""

from collections.abc import Iterator

from companion.games.messages import Message, say
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Begin, PlayOn, Waive
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.play import closing, ending, opening, overruns, plutonium, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views import gained, signals
from companion.games.space_base.views.checklist import checklist
from companion.games.space_base.views.types import (
    Button,
    Event,
    HitView,
    Phase,
    ShipyardView,
    SpaceBaseView,
    Standing,
    TrackView,
)


def table_view(game: RulesContext) -> SpaceBaseView:
    state, turn, phase = game.state, game.turn, _phase(game)
    awaited = signals.awaited(game)
    alerts = () if state.winners else tuple(_alerts(game))
    return SpaceBaseView(
        mode=game.setup.mode,
        rules=game.rules,
        story=state.story,
        dice_only=game.setup.dice_only,
        phase=phase,
        turn=turn.number,
        round=game.round,
        active=None if phase in ("setup", "over") else turn.active,
        headline=_headline(game, phase),
        notices=() if state.winners else (*alerts, *_progress(game)),
        alerts=alerts,
        dice=turn.dice,
        provisional=gained.is_provisional(game),
        awaited=awaited,
        standings=tuple(_standing(game, index, awaited) for index in game.seats),
        track=_track(game),
        shipyard=ShipyardView(state.patrol, turn.patrol) if Rule.PATROL in game.rules else None,
        checklist=tuple(checklist(game)) if phase == "setup" else (),
        starters=_starters(game) if phase == "setup" else (),
        buttons=tuple(_buttons(game, awaited)),
        hits=() if state.winners else tuple(_hits(game)),
        event=_event(game),
        last_round=ending.is_last_round(game),
        winners=state.winners,
        me=None,
    )


def _phase(game: RulesContext) -> Phase:
    if game.state.winners:
        return "over"
    if not game.turn.number:
        return "setup"
    if game.turn.closed:
        return "closing"
    if overruns.awaited(game):
        return "overrun"
    return "spend" if game.turn.dice else "reroll" if game.turn.rerolls else "roll"


def _headline(game: RulesContext, phase: Phase) -> Message:
    name = game.name(game.turn.active)
    waiting = tuple(map(game.name, signals.awaited(game)))
    match phase:
        case "over":
            return words.victory(tuple(map(game.name, game.state.winners)))
        case "setup":
            return (
                say("Setting up: waiting for %(names)s.", names=waiting)
                if waiting
                else say("Who goes first?")
            )
        case "overrun":
            return say("Overrun! Waiting for %(names)s.", names=waiting)
        case "closing" if waiting:
            return say("Last choices: waiting for %(names)s.", names=waiting)
        case "closing":
            return say("Nobody has won yet.")
        case "roll":
            return say("%(name)s to roll.", name=name)
        case "reroll":
            return say("%(name)s to roll again.", name=name)
    return (
        say("%(name)s to end the turn.", name=name)
        if game.turn.bought
        else say("%(name)s to buy or pass.", name=name)
    )


def _alerts(game: RulesContext) -> Iterator[Message]:
    state, turn = game.state, game.turn
    if state.held:
        yield say("The throw is held until everyone has chosen a sector.")
    if turn.set_dice and turn.unrolled:
        yield say("Set: %(faces)s. Keep set dice out of the tray.", faces=words.numbers(turn.set_dice))
    for index, _ in turns.bonus_queue(game)[:1]:
        yield say("The clear dice go to %(name)s.", name=game.name(index))
    yield from _unclaimed_notices(game)
    yield from _attack_notices(game)


def _progress(game: RulesContext) -> Iterator[Message]:
    state, turn = game.state, game.turn
    previous = turns.previous_active(game)
    if (
        previous is not None
        and (last := game.seat(previous).last_turn)
        and last.provisional
        and not last.bought
    ):
        yield say(
            "%(name)s is taken to have passed. A purchase can still be added.", name=game.name(previous)
        )
    if turn.number and (level := overruns.coming(game)):
        yield say("A level %(level)s overrun comes next turn.", level=level)
    if ending.is_last_round(game):
        yield (
            say("An extra round, to break the tie.") if state.extra_rounds else say("This is the last round.")
        )


def _attack_notices(game: RulesContext) -> Iterator[Message]:
    for index, seat in enumerate(game.state.seats):
        for card in (game.cards[receipt.card] for receipt in seat.receipts if receipt.kind == "card"):
            ability = seat.console.ability(card.id, game.cards)
            for effect in ability.effects if ability else card.station.once:
                if effect.icon is Icon.OTHERS_LOSE:
                    yield say(
                        "%(name)s uses %(card)s: %(effects)s.",
                        name=game.name(index),
                        card=game.card_name(index, card.id, with_reward=False),
                        effects=words.effect(effect),
                    )


def _unclaimed_notices(game: RulesContext) -> Iterator[Message]:
    for hit, symbol in {symbol.hit: symbol for symbol in game.state.unclaimed}.items():
        if owners := tuple(map(game.name, plutonium.candidates(game, symbol))):
            yield say("Whose is this, of %(names)s? %(die)s", names=owners, die=words.die(hit.die))
        elif hit.turn == game.turn.number:
            yield say("Nobody can have thrown this now: %(die)s.", die=words.die(hit.die))


def _buttons(game: RulesContext, awaited: tuple[int, ...]) -> Iterator[Button]:
    if game.turn.closed and awaited:
        yield Button(say("End the game now"), Waive(turn=game.turn.number))
    if closing.may_play_on(game):
        yield Button(say("Play on"), PlayOn())


def _hits(game: RulesContext) -> Iterator[HitView]:
    for index, seat in enumerate(game.state.seats):
        for hit in seat.receipts:
            if hit.kind == "hit" and (buttons := gained.other_owners(game, index, hit)):
                yield HitView(index, hit.die, buttons)


def _event(game: RulesContext) -> Event | None:
    turn = game.turn
    cures = [
        index
        for index, seat in enumerate(game.state.seats)
        for prize in seat.receipts
        if prize.kind == "prize" and prize.reward == "cure"
    ]
    if cures and not (turn.overrun and turn.unrolled):
        seats = tuple(dict.fromkeys(cures))
        text = say("Neuromycelia cured: %(names)s", names=tuple(map(game.name, seats)))
        return Event(f"cure:{gained.latest_turn(game)}:{len(cures)}", "cure", seats, 0, text)
    if turn.overrun:
        text = say(
            "Neuromycelia overrun! Everyone lays a level %(level)s card face down.", level=turn.overrun
        )
        return Event(f"overrun:{turn.number}", "overrun", tuple(game.seats), turn.overrun, text)
    return None


def _standing(game: RulesContext, index: int, awaited: tuple[int, ...]) -> Standing:
    seat, left = game.seat(index), index not in game.playing
    return Standing(
        seat=index,
        name=game.name(index),
        goods=seat.goods,
        rank=1 + sum(left or game.seat(other).goods.vp > seat.goods.vp for other in game.playing),
        dice=seat.dice,
        overrun=tuple(seat.console.overrun),
        forecast=seat.console.forecast,
        active=game.is_active(index) and not game.state.winners,
        awaited=index in awaited,
        candidate=index in plutonium.asked(game),
        winner=index in game.state.winners,
        player=seat.player,
    )


def _track(game: RulesContext) -> TrackView | None:
    if Rule.NEUROMYCELIA not in game.rules:
        return None
    track, steps = game.track, game.state.marker
    ahead = track.turns_to_overrun(steps)
    return TrackView(track, track.position(steps), ahead, track.level(steps + ahead) if ahead else 0)


def _starters(game: RulesContext) -> tuple[Button, ...]:
    known = not (game.setup.dice_only or opening.awaited(game))
    favoured = opening.favourites(game) if known else []
    return tuple(
        Button(say("%(name)s goes first.", name=game.name(index)), Begin(first=index), index in favoured)
        for index in game.seats
    )
