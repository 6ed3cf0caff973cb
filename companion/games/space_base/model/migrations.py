"""States and commands as earlier releases stored them."""

from collections import Counter
from typing import Any

from companion.games.migrations import Json, Migration


def _state_to_format_2(state: Json) -> Json:
    seats = state["seats"]
    for seat in seats:
        _name_counters(seat, *seat["receipts"])
        if seat["last_turn"]:
            del seat["last_turn"]["goods"]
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


def _state_to_format_3(state: Json) -> Json:
    """A roll used to be taken another way by refunding it. Now it keeps the pieces that it found."""
    turn = state["turn"]
    for index, seat in enumerate(state["seats"]):
        for roll in (receipt for receipt in seat["receipts"] if receipt["kind"] == "roll"):
            paid = [roll, *(prize for prize in seat["receipts"] if prize.get("roll") == roll["id"])]
            moment = roll.get("moment") or {"active": turn["active"] == index, "own_dice": seat["own_dice"]}
            roll |= {"active": moment["active"] or roll["bonus"], "own_dice": moment["own_dice"]}
            roll["before"] = _holdings_before(seat, paid)
            stands = any(receipt["sealed"] for receipt in paid) or min(roll["before"]["goods"].values()) < 0
            if roll["turn"] == turn["number"] and not stands:
                seat["open_roll"] = roll["id"]
        prizes = [receipt for receipt in seat["receipts"] if receipt["kind"] == "prize"]
        for place, prize in enumerate(prizes):
            paid = [other for other in prizes[place:] if other["roll"] == prize["roll"]]
            prize["before"] = _holdings_before(seat, paid)
        for part in (*seat["receipts"], *seat["tasks"], *seat.get("lapsed", ())):
            _forget(part, "sealed", "moment", "early")
        del seat["earned"]  # the statistics add it up from the receipts
        for receipt in seat["receipts"]:
            _rename(receipt, errands="follow_ups")
        level = seat.pop("overrun_due")
        seat["overruns_due"] = [{"turn": turn["number"], "level": level}] if level else []
    _forget(turn, "built_on", "logged_as")
    _rename(state, strays="unclaimed")
    return state | {"stopped": "named"} if state.get("stopped") == "overtaken" else state


def _holdings_before(seat: Json, paid: list[Json]) -> Json:
    console, slots = dict(seat["console"]), list(seat["cube_slots"])
    goods = seat["goods"]
    for receipt in paid:
        goods = {name: goods[name] - amount for name, amount in receipt["goods"].items()}
        cubes = Counter(console["cubes"])
        cubes.subtract(receipt["cubes"])
        console["cubes"] = dict(+cubes)
        console["green"] = sorted([*console["green"], *receipt.get("allocation", {}).get("green", ())])
        if receipt.get("slot") in slots:
            slots.remove(receipt["slot"])
            console["forecast"] = sorted({*console["forecast"], receipt["returned"]})
    moment = paid[0].get("moment")
    return {"console": moment["console"] if moment else console, "goods": goods, "cube_slots": slots}


def _forget(fields: Json, *names: str) -> None:
    for name in names:
        fields.pop(name, None)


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


def _command_to_format_3(command: Json) -> Json:
    return command | {"type": "confirm-owner"} if command["type"] == "stray" else command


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


STATE_MIGRATIONS: tuple[Migration, ...] = (_state_to_format_2, _state_to_format_3)
COMMAND_MIGRATIONS: tuple[Migration, ...] = (_command_to_format_2, _command_to_format_3)
