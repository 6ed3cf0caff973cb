"""States and commands as the first release stored them."""

from typing import Any

from companion.games.migrations import Json, Migration


def _state_to_format_2(state: Json) -> Json:
    seats = state["seats"]
    for seat in seats:
        _name_counters(seat, *seat["receipts"])
        if seat["last_turn"]:
            del seat["last_turn"]["goods"]
        seat["earned"] = _counters(seat["earned"])
        seat["dice"] = [_die(die) for die in seat["dice"]]
        seat["hits"] = [_hit(hit) for hit in seat["hits"]]
        for receipt in seat["receipts"]:
            _name_counters(*receipt["lines"])
            _rename(receipt, way="allocation", prize="reward")
            if "die" in receipt:
                receipt["die"] = _die(receipt["die"])
    scores = [seat["goods"]["vp"] for seat in seats]
    state["turn"] |= {"scores": scores, "built_on": state["turn"]["bought"]}
    state["strays"] = [{"hit": _hit(hit)} for hit in state["strays"]]
    if winners := state["winners"]:
        leaders = [seat for seat, vp in enumerate(scores) if vp == max(scores)]
        state["stopped"] = "by-vp" if winners == leaders and max(scores) >= 40 else "named"
    return state


def _command_to_format_2(command: Json) -> Json:
    _rename(command, way="allocation", prize="reward")
    _rename(command, chance="prize")
    if "die" in command:
        command["die"] = _die(command["die"])
    if command["type"] == "move-hit":
        owner = command["seat"]
        if command["to"] is not None:
            return command | {"seat": None, "owner": owner}
        turn, kind, face, _ = command["hit"].split(":")
        return {"type": "hit", "seat": owner, "turn": int(turn) - 1, "die": _die([kind, face]), "seen": True}
    return command


def _rename(fields: Json, **new_for_old: str) -> None:
    for old, new in new_for_old.items():
        if old in fields:
            fields[new] = fields.pop(old)


def _name_counters(*holders: Json) -> None:
    for holder in holders:
        holder["goods"] = _counters(holder["goods"])


def _counters(amounts: list[int]) -> Json:
    return dict(zip(("credits", "income", "vp", "tokens"), amounts, strict=True))


def _die(die: list[str]) -> Json:
    kind, face = die
    return {"kind": kind, "face": face}


def _hit(hit: list[Any]) -> Json:
    turn, die = hit
    return {"turn": turn, "die": _die(die)}


STATE_MIGRATIONS: tuple[Migration, ...] = (_state_to_format_2,)
COMMAND_MIGRATIONS: tuple[Migration, ...] = (_command_to_format_2,)
