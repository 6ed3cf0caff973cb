"""Bots at a real table: late, mistaken, undoing, with phones that sleep. Every step is checked."""

from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

from companion.games.bots import next_commands
from companion.games.commands import Role, Roll
from companion.games.messages import RefusalError
from companion.games.pieces import difference
from companion.table.commands import Actor, Dismiss, GoBack, Insert, Redo, Replace, Retract, Undo
from companion.table.dice.feedback import FeedbackRelay
from companion.table.history.lines import Divergence
from companion.table.history.revisions import is_counted_roll
from companion.table.history.transaction import UNEXPLAINED
from companion.table.storage.database import Database
from companion.table.table import Table
from tests.companion.games.space_base.monkey import buttons
from vision.dice import Die, Throw, TrayDie

ANYONE = Actor("Host")
MOST_STEPS = 3000
SHARED = ("marker", "patrol", "star")
"""The roller is told of these too, and the table screen's follower moves them."""


def new_table():
    return closing(Database.in_memory(Path("careless.db")))


def start(table, rules_type, variant, players, rng):
    names = [f"Seat {seat + 1}" for seat in range(players)]
    return table.start(rules_type, rules_type.practice(variant, names, rng), ANYONE)


def random_button(rules, state, rng):
    offered = list(buttons(rules.view(state, rng.randrange(len(rules.names)))))
    if not offered:
        raise RefusalError("no button")
    kind = rng.choice(sorted({command.type for command in offered}))
    return rng.choice([command for command in offered if command.type == kind])


class Follower:
    """A real board, moved only as its phone says or as its player has just reported."""

    def __init__(self, game, seat):
        self.seat, self.pieces, self.asleep = seat, dict(game.pieces(seat)), 0

    def move(self, changes):
        for piece, _, after in changes:
            self.pieces.pop(piece, None)
            if after is not None:
                self.pieces[piece] = after

    def look(self, table, rng):
        game = table.snapshot.game
        told, entry = game.instructions(self.seat), game.recent[0].id
        assert told.steps or len(told.changes) == len(told.counters), f"no words for {told.changes}"
        self.move(each for each in told.changes if self.seat is None or each.piece.kind not in SHARED)
        assert not difference(self.pieces, game.pieces(self.seat)), f"seat {self.seat}'s board is wrong"
        table.mark_shown(game.id, self.seat, entry)
        if told.lasting and rng.random() < 0.5:
            table.submit(Dismiss(seat=self.seat, entry=entry), ANYONE)


class Camera:
    """Holds what the reader would have learnt."""

    def __init__(self):
        self.faces = {}

    def expect(self, expectation):
        pass

    def learn(self, lessons, withdrawn=()):
        self.faces = {die: face for die, face in self.faces.items() if die not in withdrawn}
        self.faces |= {lesson.die_id: (lesson.kind, lesson.face) for lesson in lessons}


class CarelessGame:
    def __init__(self, database, rules_type, variant, players, seed):
        self.rng, self.table, self.ids = Random(seed), Table(database), map(str, count())
        game = start(self.table, rules_type, variant, players, self.rng)
        self.bot = game.rules.bot(self.rng)
        self.followers = [Follower(game, seat) for seat in game.board_seats]
        self.camera = Camera()
        self.relay = FeedbackRelay(self.camera)
        self.relay.follow(game)
        self.done = Counter()

    @property
    def game(self):
        return self.table.snapshot.game

    def play(self, mishaps=0.1):
        slips = (
            self.misread,
            self.misread,
            self.retract,
            self.undo,
            self.go_back,
            self.miss_roll,
            self.dawdle,
            self.dawdle,
            self.press,
            self.press,
        )
        while not self.game.status.over:
            self.done["steps"] += 1
            assert self.done["steps"] < MOST_STEPS, "the game does not end"
            if self.game.status.turn and self.rng.random() < mishaps:
                slip = self.rng.choice(slips)
                with suppress(RefusalError):
                    slip()
                    self.done[slip.__name__] += 1
            elif self.rng.random() < 0.005:
                self.restart()
            else:
                self.go_on()
        for follower in self.followers:
            follower.look(self.table, self.rng)
        self.check_ledgers()
        return self.done

    def go_on(self):
        commands = next_commands(self.game.rules, self.bot, self.game.state)
        if isinstance(commands[0], Roll) and self.rng.random() < 0.5 and self.is_plain_throw(commands):
            self.act(lambda: self.throw(commands))
            return
        for command in commands:
            if command is commands[0] or not self.game.status.over:
                self.submit(command)

    def is_plain_throw(self, rolls):
        """The camera gives dice to the first request for their kind, and a hand to any."""
        first = {need.kind: asked.id for asked in reversed(self.game.requests) for need in asked.needs}
        return all(first.get(die.kind) == roll.request for roll in rolls for die in roll.dice)

    def throw(self, rolls):
        dice = (
            TrayDie(next(self.ids), Die(die.kind, die.face, (0, 0, 9, 9), 1.0), True, die.zone)
            for roll in rolls
            for die in roll.dice
        )
        self.table.submit_throw(Throw(next(self.ids), tuple(dice)))

    def misread(self):
        entry = self.pick(lambda move: move.is_roll and not move.void)
        roll, asked = self.game.answered(entry.played.key)
        place = self.rng.randrange(len(roll.dice))
        faces = next(need.faces for need in asked.needs if need.kind == roll.dice[place].kind)
        dice = (
            *roll.dice[:place],
            roll.dice[place].replace(face=self.rng.choice(faces)),
            *roll.dice[place + 1 :],
        )
        self.submit(Replace(key=roll.key, command=roll.replace(dice=dice).model_dump()), drops=1)

    def retract(self):
        entry = self.pick(lambda move: True)
        rolls = sum(each.played.throw == entry.played.throw for each in self.game.line())
        self.submit(Retract(key=f"entry:{entry.id}"), drops=rolls if entry.played.throw else 1)

    def miss_roll(self):
        entry = self.pick(lambda move: move.is_roll)
        for roll in self.bot.throw(self.game.before(entry).state)[:1]:
            self.submit(Insert(before=f"entry:{entry.id}", command=roll.model_dump()))

    def dawdle(self):
        """An answer is taken back and given again, now that play has moved on."""
        entry, before = self.pick(lambda move: move.seat is not None), self.game
        command = before.log.command(entry.played)
        self.submit(Retract(key=f"entry:{entry.id}"), drops=1)
        self.submit(command)

    def press(self):
        """Any button on a phone: bots mostly leave the default be."""
        self.submit(random_button(self.game.rules, self.game.state, self.rng))

    def undo(self):
        seat = self.rng.randrange(len(self.game.rules.names))
        self.submit(Undo(), actor=self.player(seat), drops=None)

    def go_back(self):
        self.submit(GoBack(entry=self.pick(lambda move: True).id), drops=None)

    def restart(self):
        before = self.game
        self.table = Table(self.table.database)
        self.relay.follow(self.game)
        assert self.game.state == before.state
        assert all(self.game.instructions(seat) == before.instructions(seat) for seat in before.board_seats)

    def pick(self, accepts):
        """A move of the last few."""
        line = zip(range(12), self.game.line(), strict=False)
        moves = [entry for _, entry in line if entry.turn and entry.played.parent and accepts(entry.played)]
        if not moves:
            raise RefusalError("no such move")
        return self.rng.choice(moves)

    def player(self, seat):
        return ANYONE if seat is None else Actor(f"Seat {seat + 1}", frozenset({seat}))

    def submit(self, command, actor=None, drops=0):
        actor, before = actor or self.player(getattr(command, "seat", None)), self.game
        replaces = getattr(command, "revisable", False)

        def action():
            self.table.submit(command, actor)
            for follower in self.followers if hasattr(command, "role") else ():
                if None in (command.seat, follower.seat) or command.seat == follower.seat:
                    changes = difference(before.pieces(follower.seat), self.game.pieces(follower.seat))
                    follower.move(each for each in changes if before.rules.reported(command, each))

        self.act(action, drops if drops is None else drops + replaces, undoable=not isinstance(command, Undo))

    def act(self, action, drops=0, undoable=True):
        """`drops` is how many facts the action may take out of the game, or `None` for any number."""
        before, kept = self.game, undoable and self.rng.random() < 0.04 and self.everything()
        action()
        self.relay.follow(self.game)
        if drops is not None:
            left = Divergence.of(before.line(), self.game.line()).left
            facts = [entry for entry in left if before.log.command(entry.played).role is Role.FACT]
            assert len(facts) <= drops, f"a replay dropped {[str(entry.headline) for entry in facts]}"
        self.glance()
        if kept and self.game.head.undo == before.recent[0].id:
            after = self.everything()
            for command, expected in ((Undo(), kept), (Redo(), after)):
                self.table.submit(command, ANYONE)
                assert self.everything() == expected, f"{command.type} left something behind"
                self.glance()
            self.done["undone"] += 1
        if self.rng.random() < 0.005:
            self.check_ledgers()

    def everything(self):
        self.relay.follow(self.game)
        return (
            self.game.state,
            self.table.library(type(self.game.rules)),
            self.camera.faces,
            self.game.tray.queries,
        )

    def glance(self):
        for follower in self.followers:
            follower.asleep = max(follower.asleep - 1, 0) or (self.rng.random() < 0.03) * self.rng.randint(
                2, 15
            )
            if not follower.asleep:
                follower.look(self.table, self.rng)

    def check_ledgers(self):
        game = self.game
        rolls = Counter(
            entry.played.key for entry in game.line() if is_counted_roll(entry) and not entry.played.void
        )
        assert set(rolls.values()) <= {1}, "two rolls answer to one key, so only one can be corrected"
        for seat, tally in enumerate(game.status.tallies):
            lines = game.ledger(seat)
            assert not lines or lines[-1].balances == tally, f"seat {seat}'s ledger does not add up"
            assert not [line.amounts for line in lines if line.cause == UNEXPLAINED]
            total = Counter()
            for line in lines:
                total.update(line.amounts if line.reward and line.turn == game.total_turn else {})
            assert game.total(seat) == {name: amount for name, amount in total.items() if amount}
