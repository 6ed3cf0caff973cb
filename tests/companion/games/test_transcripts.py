"""One whole game of each mode, as text. A change of rules shows as a diff of `transcripts/`.

Lines that start with ">" are the input: the set-up, then each command. The rest is the rules' output.
A die is written kind:face, or kind:face@zone. A game that has no bots is scripted by hand.

    python -m tests.companion.games.test_transcripts [MODE...]          # accept what the rules now say
    python -m tests.companion.games.test_transcripts --new [MODE...]    # have bots play another game
"""

import json
import re
from pathlib import Path
from random import Random

import click
import pytest

from companion.games.bots import play_out
from companion.games.catalogue import GAMES
from companion.games.commands import Roll
from companion.games.messages import RefusalError

FOLDER = Path(__file__).with_name("transcripts")
MODES = {mode: rules for rules in GAMES.values() for mode in rules.variants or [rules.id]}
DIE = re.compile(r"(?P<kind>[^:]+):(?P<face>[^@]+)(@(?P<zone>\d+))?")
NAMES = ("Red", "Blue", "Green")


def rules_for(mode, setup):
    rules_type = MODES[mode]
    return rules_type(rules_type.build_config(setup, rules_type.library_type()))


def write_command(command):
    if isinstance(command, Roll):
        dice = (f"{die.kind}:{die.face}{'' if die.zone is None else f'@{die.zone}'}" for die in command.dice)
        return f"> roll {command.request} {' '.join(dice)}"
    fields = command.model_dump(mode="json", exclude_defaults=True)
    fields |= {name: part.model_dump(mode="json") for name, part in command if hasattr(part, "type")}
    return f"> {command.type} {json.dumps(fields, ensure_ascii=False)}"


def read_command(rules, kind, text):
    if kind == "roll":
        request, *dice = text.split()
        return Roll(request=request, dice=[DIE.fullmatch(die).groupdict() for die in dice])
    return rules.commands.validate_python({"type": kind, **json.loads(text)})


def recorded(mode):
    lines = (FOLDER / f"{mode}.txt").read_text(encoding="utf-8").splitlines()
    (_, setup), *commands = (line[2:].split(" ", 1) for line in lines if line.startswith("> "))
    rules = rules_for(mode, MODES[mode].setup_type.model_validate_json(setup))
    return setup, rules, [read_command(rules, kind, text) for kind, text in commands]


def played_by_bots(mode):
    rng, rules_type = Random(mode), MODES[mode]
    setup = rules_type.practice(mode, NAMES[: rules_type.variants[mode][-1]], rng)
    rules = rules_for(mode, setup)
    return setup.model_dump_json(exclude_defaults=True), rules, [move for move, _ in play_out(rules, rng)]


def transcript(setup, rules, commands):
    state, lines, turn = rules.start(), [f"> setup {setup}"], None
    for command in commands:
        if (status := rules.status(state)).turn != turn:
            turn = status.turn
            lines += ["", f"# Turn {turn}", *tallies(rules, status)]
        lines.append(write_command(command))
        try:
            step = rules.apply(state, command)
        except RefusalError as refusal:
            lines.append(f"    REFUSED: {refusal}")
        else:
            state = step.state
            lines += [f"    {note}" for note in step.notes]
    status = rules.status(state)
    return [*lines, "", "# The end" if status.over else "# UNFINISHED", *tallies(rules, status)]


def tallies(rules, status):
    for seat, (name, counters) in enumerate(zip(rules.names, status.tallies, strict=False)):
        counts = ", ".join(f"{count} {counter}" for counter, count in counters.items())
        yield f"# {name}: {counts}{' (wins)' if seat in status.winners else ''}"


@pytest.mark.parametrize("mode", MODES)
def test_the_rules_play_the_recorded_game_as_written(mode):
    written = (FOLDER / f"{mode}.txt").read_text(encoding="utf-8").splitlines()
    assert transcript(*recorded(mode)) == written
    assert "# The end" in written
    assert not [line for line in written if "REFUSED" in line]


@click.command()
@click.option("--new", is_flag=True)
@click.argument("modes", nargs=-1, type=click.Choice(list(MODES)))
def rewrite(new, modes):
    for mode in modes or MODES:
        lines = transcript(*(played_by_bots if new and MODES[mode].variants else recorded)(mode))
        (FOLDER / f"{mode}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    rewrite()
