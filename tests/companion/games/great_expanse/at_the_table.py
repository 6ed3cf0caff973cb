"""Plays a test game through the table, with its log, ledger and instructions. ExoBase shares it."""

from companion.table.commands import Actor

HOST = Actor("Host")


class AtTheTable:
    @property
    def snapshot(self):
        return self.table.snapshot.game

    @property
    def state(self):
        return self.snapshot.state

    def do(self, kind, **fields):
        self.revise(**self.rules.commands.validate_python({"type": kind, **fields}).model_dump(mode="json"))

    def revise(self, **command):
        self.table.submit(command, HOST)

    def show(self, seat=0):
        self.table.mark_shown(self.snapshot.id, seat, self.snapshot.recent[0].id)

    def steps(self, seat=0):
        return [str(step) for step in self.snapshot.instructions(seat).steps]

    def lines(self, seat=0):
        return [
            (str(line.cause), line.amounts)
            for line in self.snapshot.ledger(seat)
            if line.amounts and line.moves
        ]
