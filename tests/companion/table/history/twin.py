"""An orderly game, played again at a table with slips and delays. Any refusal is a failure."""

from collections import Counter
from contextlib import closing
from itertools import count, islice, takewhile
from pathlib import Path
from random import Random

from companion.games.commands import Roll
from companion.games.space_base.model.commands import ConfirmOwner
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.state import Hit
from companion.table.commands import Actor, Insert, InterpretThrow, Redo, Replace, Retract, Undo
from companion.table.history.bookmarks import Bookmark
from companion.table.history.lines import Divergence
from companion.table.history.revisions import find_move
from companion.table.history.transaction import UNEXPLAINED
from companion.table.storage.database import Database
from companion.table.table import Table
from tests.companion.table.history.orderly import HABITS
from vision.dice import Die, Throw, TrayDie

HOST = Actor("Host")
LONGEST_DELAY = 14


def play_twins(rules_type, variant, players, seed, *, camera):
    """Returns how often each slip was made."""
    with closing(Database.in_memory(Path("twin.db"))) as database:
        return Twin(Table(database), rules_type, variant, players, Random(seed), camera).play()


def is_plain_throw(event):
    own_roll = event.kind == "roll" and "own-roll" in event.first.request
    return event.kind == "roll" and not (own_roll or event.before.turn.set_dice)


def in_turn(event, turn):
    return [roll.replace(request=f"{turn}:{roll.request.partition(':')[2]}") for roll in event.commands]


def without_zones(roll):
    return roll.replace(dice=tuple(die.replace(zone=None) for die in roll.dice))


def hits_of(seat, hit):
    return sum(receipt.kind == "hit" and (receipt.turn, receipt.die) == hit for receipt in seat.receipts)


class Twin:
    def __init__(self, table, rules_type, variant, players, rng, camera):
        self.table, self.rng, self.camera = table, rng, camera
        setup = rules_type.practice(variant, [f"Seat {seat + 1}" for seat in range(players)], rng)
        self.rules = table.start(rules_type, setup, HOST, practice=True).rules
        self.habits = HABITS[rules_type.id](self.rules, rng)
        self.held, self.patience, self.zones = [], 0, rng.random() < 0.5
        self.done, self.ids = Counter(), map(str, count())

    @property
    def game(self):
        return self.table.snapshot.game

    def play(self):
        events = self.habits.record()
        script = list(reversed(events))
        while script:
            event = script.pop()
            if self.rules.status(event.before).turn == 0:
                self.give(event)
            elif not (self.held or not script) and (last := self.disorder(event, script)):
                self.check(last.after)
            else:
                self.sooner_or_later(event)
                if not self.held:
                    self.check(event.after)
                    self.afterthought(event)
        self.release()
        self.check(events[-1].after)
        self.check_ledgers()
        return self.done

    def sooner_or_later(self, event):
        if self.held and self.patience <= 0:
            self.release()
        self.patience -= 1
        if event.kind == "roll" and len(event.commands) > 1 and not self.held and self.rng.random() < 0.2:
            *others, plutonium, blue = event.commands
            if "plutonium" in plutonium.request:  # thrown outside the tray, and reported later
                self.give(event._replace(commands=(*others, blue)))
                self.hold(event._replace(commands=(plutonium,)))
                return
        free = all(self.habits.may_overtake(event, earlier) for earlier in self.held)
        if event.kind in self.habits.waits and self.rng.random() < (0.25 if free else 0.8):
            self.hold(event)
        elif free:
            self.done.update(f"late {kind}" for kind in {earlier.kind for earlier in self.held})
            self.give(event, behind=bool(self.held))
        else:
            self.release()
            self.give(event)

    def hold(self, event):
        self.patience = self.patience if self.held else self.rng.randint(1, LONGEST_DELAY)
        self.held.append(event)

    def release(self):
        while self.held:
            event = self.held.pop(0)
            if (key := self.habits.ahead_of(event)) and self.game.answered(key):
                bookmark = Bookmark.find(self.game, f"before:{find_move(self.game.line(), key).origin}")
                self.submit(bookmark.correction(event.first.model_dump(mode="json")))
                self.done["before the dice"] += 1
            else:
                self.submit(*event.commands)

    def disorder(self, event, script):
        """Get this event, and perhaps some after it, wrong and then right. Returns the last of them."""
        luck, main = self.rng.random(), event.commands[-1]
        if luck < 0.08 and (wrong := self.habits.misread(main)):
            self.give(event._replace(commands=(*event.commands[:-1], wrong)))
            self.submit(Replace(key=main.key, command=main.model_dump()))
            self.done["misread"] += 1
            return event
        if self.rules.id != "space-base" or self.habits.near_the_end(event):
            return None
        if event.kind == "end-turn" and script[-1].kind == "roll" and luck < 0.4:
            self.give(script[-1])
            self.done["no pass"] += 1
            return script.pop()
        if is_plain_throw(event) and luck < 0.4:
            return self.lose_count(event, script)
        return None

    def lose_count(self, event, script):
        """An idle throw before this one, or this one unseen: the next is then taken for the wrong turn."""
        *plutonium, roll = event.commands
        turn = event.before.turn.number
        if self.rng.random() < 0.5:
            self.submit(self.habits.misread(roll) or roll, *in_turn(event, turn + 1), Retract(key=roll.key))
            self.done["idle throw"] += 1
            return event
        between = list(takewhile(lambda later: later.kind != "roll", reversed(script)))
        following = script[-len(between) - 1] if len(script) > len(between) else None
        early = any(later.kind != "overrun" and not later.before.turn.dice for later in between)
        if not following or early or not is_plain_throw(following) or self.habits.near_the_end(following):
            return None
        self.submit(*in_turn(following, turn), Insert(before=roll.key, command=roll.model_dump()), *plutonium)
        self.submit(*(command for later in between for command in later.commands))
        self.done["missed throw"] += 1
        del script[-len(between) - 1 :]
        return following

    def afterthought(self, event):
        """Spoil something that was right, and put it back."""
        luck, before = self.rng.random(), self.game
        if luck > 0.1:
            return
        entry = self.rng.choice(list(islice(before.line(), 16)))
        if not (entry.turn and entry.played.parent):
            return
        command = before.log.command(entry.played)
        if luck < 0.02:
            self.submit(Undo(), Redo())
            self.done["undo"] += 1
        elif luck < 0.025:
            self.table = Table(self.table.database)
        elif wrong := self.habits.misread(command):
            self.submit(Replace(key=f"entry:{entry.id}", command=wrong.model_dump()))
            if luck < 0.05:
                self.submit(Undo())
            else:
                self.put_back(Replace(key=command.key, command=command.model_dump()), before, entry)
            self.done["corrected twice"] += 1
        elif command.type in self.habits.given_again:
            self.submit(Retract(key=f"entry:{entry.id}"))
            self.put_back(command, before, entry)
            self.done["given again"] += 1
        self.check(event.after)

    def put_back(self, command, before, entry):
        """The choices that the mistake has cost are made again."""
        spoilt = self.lapsed(before, entry)
        self.submit(command)
        if any(isinstance(each, ConfirmOwner) for each in spoilt):
            spoilt = self.lapsed(before, entry)  # a die that is being asked about again cannot be spent
        self.submit(*spoilt)

    def lapsed(self, before, entry):
        left = Divergence.of(before.line(), self.game.line()).left
        return [
            before.log.command(each.played)
            for each in left
            if each.id != entry.id and not each.played.assumed
        ]

    def give(self, event, *, behind=False):
        commands = event.commands
        if (
            unzoned := self.rules.id == "space-base"
            and event.kind == "roll"
            and not behind
            and not self.zones
        ):
            commands = tuple(map(without_zones, commands))
        if self.camera and isinstance(event.first, Roll) and self.camera_could_see(event):
            self.throw(commands)
        else:
            if event.kind == "roll" and self.rng.random() < 0.5:
                commands = (commands[-1], *commands[:-1])
            self.submit(*(map(self.habits.despite, commands) if behind else commands))
        if unzoned:
            self.own_up(event)

    def own_up(self, event):
        """Whoever threw a symbol that the table is asking about says so."""
        turn = event.after.turn.number
        for die in (die for roll in event.commands for die in roll.dice if die.zone is not None):
            hit = Hit(turn, PlutoniumDie(die.kind, die.face))
            thrown, paid = (state.seats[die.zone] for state in (event.after, self.game.state))
            if hits_of(paid, hit) < hits_of(thrown, hit):
                self.submit(ConfirmOwner(seat=die.zone, turn=turn, die=hit.die, mine=True))
                self.done["whose die"] += 1

    def camera_could_see(self, event):
        """The camera gives dice to the first request for their kind, and a hand to any."""
        first = {need.kind: asked.id for asked in reversed(self.game.requests) for need in asked.needs}
        counted = (roll for roll in event.commands if "plutonium" not in roll.request)
        own_roll = any("own-roll" in roll.request for roll in event.commands)
        return not own_roll and all(
            first.get(die.kind) == roll.request for roll in counted for die in roll.dice
        )

    def throw(self, rolls):
        dice = (
            TrayDie(next(self.ids), Die(die.kind, die.face, (0, 0, 9, 9), 1.0), True, die.zone)
            for roll in rolls
            for die in roll.dice
        )
        throw = Throw(next(self.ids), tuple(dice))
        self.table.submit_throw(throw)
        if self.game.tray.held:
            self.submit(InterpretThrow(throw=throw.id, meaning="next"))
        tray = self.game.tray
        assert (tray.queries, tray.waiting, tray.unused) == ((), (), None), (
            f"a plain throw was not taken: {tray}"
        )
        self.done["camera"] += 1

    def submit(self, *commands):
        for command in commands:
            self.table.submit(command, HOST)

    def check(self, orderly):
        game, expected = self.game, self.rules.status(orderly)
        for part in ("turn", "tallies", "winners"):
            assert getattr(game.status, part) == getattr(expected, part), story(game)
        for seat in game.board_seats:
            assert self.rules.pieces(game.state, seat) == self.rules.pieces(orderly, seat), story(game)
        assert self.habits.on_show(game.state) == self.habits.on_show(orderly), story(game)
        assert not self.habits.questions(game.state), story(game)

    def check_ledgers(self):
        game = self.game
        assert not [str(entry.headline) for entry in game.line() if entry.played.void]
        for seat, tally in enumerate(game.status.tallies):
            lines = game.ledger(seat)
            assert not [line.amounts for line in lines if line.cause == UNEXPLAINED]
            assert lines[-1].balances == tally


def story(game):
    moves = reversed(list(islice(game.line(), 25)))
    return "\n".join(
        f"#{entry.origin} turn {entry.turn}: {' '.join(map(str, entry.notes))}" for entry in moves
    )
