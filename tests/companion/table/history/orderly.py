"""Games played in the rulebook's order by the rules alone, and what a careless table may do out of order.

Nothing here asks the table or `Rules.address` what is late: these are the tests' own statements of it.
"""

from typing import NamedTuple

from companion.games.bots import next_commands
from companion.games.commands import Roll
from companion.games.space_base.allocation.search import worthwhile
from companion.games.space_base.model import commands as c
from companion.games.space_base.play import allocating, shipyard


class Event(NamedTuple):
    """One tap, or the rolls of one throw."""

    commands: tuple
    before: object
    after: object

    @property
    def first(self):
        return self.commands[0]

    @property
    def kind(self):
        """A command's type, or what the last roll is for."""
        last = self.commands[-1]
        return last.request.split(":")[1] if isinstance(last, Roll) else last.type


class Habits:
    waits = frozenset()
    """The kinds of event that may be reported late."""
    given_again = frozenset()
    """Those that may be taken back some moves later, and reported again."""

    def __init__(self, rules, rng):
        self.rules, self.rng = rules, rng

    def record(self):
        rules, events = self.rules, []
        bot, state = rules.bot(self.rng), rules.start()
        while not rules.status(state).over:
            commands, before = self.unusual(state) or next_commands(rules, bot, state), state
            for command in commands:
                state = rules.apply(state, command).state
            events.append(Event(tuple(commands), before, state))
        return events

    def unusual(self, state):
        """Moves that bots do not make."""
        return ()

    def may_overtake(self, event, earlier):
        raise NotImplementedError

    def on_show(self, state):
        """Whatever else must match, that is nobody's piece."""
        return

    def ahead_of(self, event):
        """The roll that it came before, where it would be as legal afterwards and so a player has to say."""
        return

    def despite(self, command):
        """As it is reported while the tracker is behind the real board."""
        return command

    def misread(self, command):
        """The command with a mistake in it, or `None`."""
        if not isinstance(command, Roll):
            return None
        place = self.rng.randrange(len(command.dice))
        die = command.dice[place]
        if not die.face.isdecimal():
            return None
        wrong = die.replace(face=self.rng.choice([face for face in "123456" if face != die.face]))
        return command.replace(dice=(*command.dice[:place], wrong, *command.dice[place + 1 :]))

    def questions(self, state):
        """What the tracker is still asking about moves that do not add up."""
        raise NotImplementedError


class SpaceBaseHabits(Habits):
    waits = frozenset(
        (
            "take",
            "collect",
            "cure",
            "answer",
            "overrun",
            "buy",
            "buy-cube",
            "buy-die",
            "end-turn",
            "bonus-roll",
        )
    ) | {"plutonium", "use"}
    given_again = frozenset(("take", "collect", "cure", "overrun", "buy-cube", "buy-die"))
    NEAR_THE_END = 28

    def __init__(self, rules, rng):
        super().__init__(rules, rng)
        self.head_start, self.last_turn = rng.choice([(1, 12), (1, 16), (24, None)])
        self.stocks, self.considered = rng.random() < 0.5, set()

    def unusual(self, state):
        """A head start makes a game rich. It is short, too, or else it is stopped. Bots seldom choose."""
        game = self.rules.context(state)
        if self.last_turn and game.turn.number > self.last_turn:
            return [c.Finish()]
        if comings_and_goings := self.leave_or_return(game):
            return comings_and_goings
        for seat in game.seats if game.turn.number == 1 else ():
            for counter, amount in ("vp", self.head_start), ("income", 6), ("credits", 9), ("tokens", 5):
                if (seat, counter) not in self.considered:
                    self.considered.add((seat, counter))
                    return [c.Adjust(seat=seat, counter=counter, by=amount)]
            if (seat, "ship") not in self.considered:
                self.considered.add((seat, "ship"))
                return self.charged_ship(game, seat)
        if stocking := self.stock(game):
            return stocking
        for seat in game.seats:
            roll = game.seat(seat).receipt(game.seat(seat).open_roll or "")
            if roll and (seat, roll.id) not in self.considered and allocating.is_open(game, seat, roll):
                self.considered.add((seat, roll.id))
                if self.rng.random() < 0.25:
                    option = self.rng.choice(worthwhile(allocating.position_before(game, seat, roll)))
                    return [c.Take(seat=seat, roll=roll.id, allocation=option.allocation)]
        return ()

    def charged_ship(self, game, seat):
        """Each kind of ability is as likely as any other."""
        ships = {
            card.station.ability.effects[0].icon: card
            for card in self.rng.sample(list(game.in_play.values()), len(game.in_play))
            if card.kind == "ship"
            and card.station.ability
            and not card.missing
            and card.id not in game.owners()
        }
        ship = ships[self.rng.choice(sorted(ships.keys() - {"win"}))]
        sector = self.rng.choice(sorted(game.fleet(seat).open_sectors & {5, 6, 7, 8}))
        cubes = ship.station.ability.capacity(game.players)
        return [
            c.AdjustCard(seat=seat, card=ship.id, sector=sector),
            c.AdjustCubes(seat=seat, card=ship.id, cubes=cubes),
        ]

    def stock(self, game):
        """A few cards are entered in the shipyard, at any point of a turn."""
        unseen = shipyard.unseen(game) if self.stocks and self.rng.random() < 0.1 else ()
        room = [card for card in unseen if len(shipyard.row(game, shipyard.level_of(card))) < 6]
        return [c.Stock(card=self.rng.choice(room).id)] if room and game.turn.number else ()

    def leave_or_return(self, game):
        turn = game.turn
        if turn.number < 2 or game.players < 3 or not turn.unrolled or turn.number in self.considered:
            return ()
        self.considered.add(turn.number)
        seat = self.rng.choice([seat for seat in game.seats if seat != turn.active])
        if game.seat(seat).player == "nobody":
            return [c.HandOver(seat=seat, to="person")]
        leaves = len(game.playing) == game.players and self.rng.random() < 0.04
        return [c.HandOver(seat=seat, to="nobody")] if leaves else ()

    def may_overtake(self, event, earlier):
        command, turn = event.commands[-1], event.before.turn
        if earlier.kind == "use" and (earlier.first.roll or earlier.first.face):
            return False  # the dice that follow depend on it
        if turn.number > earlier.before.turn.number and self.near_the_end(event):
            return False  # with the tracker behind, the game might seem to be over
        if event.kind == "roll":  # a seat's own roll is offered only once its card is known to be charged
            return not any(
                roll.request.endswith(f":own-roll:{seat}")
                for roll in event.commands
                for seat in owners(earlier)
            )
        if event.kind in ("waive", "reroll", "adjust", "adjust-cubes", "finish", "hand-over") or (
            event.kind == "use" and not turn.dice
        ):
            return False
        if event.kind == "use" and command.roll:
            return False
        if event.kind == "buy" and (command.token or self.near_the_end(event)):
            return False  # the shipyard's tokens, and one colony, depend on the others
        if event.kind == "answer" and "move-deployed" in command.task:
            return False  # another seat's card asks for it
        if event.kind == "end-turn" or not owners(event) & owners(earlier):
            return True
        return event.kind == "buy" and not command.task and earlier.kind in ("take", "buy-cube", "plutonium")

    def near_the_end(self, event):
        return (
            event.before.last_round or max(seat.goods.vp for seat in event.before.seats) >= self.NEAR_THE_END
        )

    def on_show(self, state):
        return [shipyard.row(self.rules.context(state), level) for level in (0, *shipyard.LEVELS)]

    def ahead_of(self, event):
        turn = event.before.turn
        return turn.roll_id if event.kind in ("use", "answer", "buy") and not turn.dice else None

    def despite(self, command):
        return command.replace(board=99) if isinstance(command, c.Buy) else command

    def questions(self, state):
        return [str(mismatch.text) for seat in state.seats for mismatch in seat.mismatches]


def owners(event):
    command = event.first
    if event.kind == "plutonium":
        return {die.zone for die in command.dice if die.face != "blank"}
    return {int(command.request.split(":")[2]) if event.kind == "bonus-roll" else command.seat}


class ExoBaseHabits(Habits):
    waits = frozenset(("answer", "set-doors", "rest", "keep-task", "place"))
    given_again = frozenset(("answer", "rest"))

    def may_overtake(self, event, earlier):
        if earlier.kind in ("rest", "keep-task"):
            return event.kind == "end-phase"
        if earlier.kind == "place":
            return event.kind == "hazard" and not earlier.after.hazard
        return event.kind in ("hazard", "target") and all(pawn.health > 1 for pawn in earlier.before.pawns)

    def questions(self, state):
        return [str(entry.text) for entry in state.postponed]


class GreatExpanseHabits(Habits):
    waits = frozenset(("pick", "create-life"))
    given_again = frozenset(("place-planet",))

    def may_overtake(self, event, earlier):
        if event.kind in ("end-turn", "place-planet", "finish"):
            return True
        return event.first.seat != earlier.first.seat and event.kind not in ("move-life", "return-life")

    def misread(self, command):
        if command.type != "place-planet":
            return None
        return command.replace(alignments=tuple(self.rng.choices(["energy", "gas", "water"], k=2)))

    def questions(self, state):
        return [seat for seat, player in enumerate(state.players) if player.unconfirmed]


HABITS = {"space-base": SpaceBaseHabits, "exobase": ExoBaseHabits, "great-expanse": GreatExpanseHabits}
