"""Every way to take a roll, by trying each subset of cards and dice. It shares no code with the search."""

import csv
import re
from importlib.resources import files
from itertools import product

_TEXT = files("companion.games.space_base.cards").joinpath("base.csv").read_text(encoding="utf-8")
ROWS = {row["id"]: row for row in csv.DictReader(_TEXT.splitlines())}
_AIMS = {"left": [-1], "right": [1], "either": [-1, 1]}


def face(card, side, players):
    text = ROWS[card][side]
    found = re.search(r"\[([\d/]+)(L?) (\w+): (.*)\]", text)
    parsed = {"id": card, "words": text.split("[")[0].split(), "squares": 0, "does": None}
    if found:
        squares = [int(count) for count in found[1].split("/")]
        parsed["squares"] = squares[min(players - 2, len(squares) - 1)]
        parsed.update(price=parsed["squares"] if found[2] else 1, colour=found[3], does=found[4])
    return parsed


class BruteForce:
    def __init__(self, position):
        self.position = position
        players, active = position.get("players", 2), position["active"]
        station = {s: f"S-{s:02}" for s in range(1, 13)} | {int(s): c for s, c in position["station"].items()}
        stationed = {
            s: [face(c, "station", players)] for s, c in station.items() if c and s not in position["overrun"]
        }
        deployed = {
            int(s): [face(c, "deployed", players) for c in pile] for s, pile in position["deployed"].items()
        }
        self.paying = stationed if active else deployed
        self.chargeable = [c for side in (stationed, deployed) for p in side.values() for c in p if c["does"]]
        self.last = 12 if position["mode"] == "base" else 13
        self.ready = [
            card
            for card in self.chargeable
            if position["charges"].get(card["id"], 0) >= card["price"]
            and card["colour"] in ("green", "blue" if active else "red")
        ]

    def chains(self, seen, arrows, green):
        """Each list of sectors that the arrows can lead to, with the green dice then left."""
        if not arrows:
            yield seen, green
            return
        (origin, arrow), *rest = arrows
        yield from self.chains(seen, rest, green)
        for aim in _AIMS[arrow]:
            if 1 <= origin + aim <= self.last:
                for shift, left in self.green_shifts(green):
                    sector = origin + aim + shift
                    if 1 <= sector <= self.last and sector not in seen:
                        yield from self.chains((*seen, sector), rest + self.arrows(sector), left)

    def arrows(self, sector):
        return [(sector, w) for card in self.paying.get(sector, []) for w in card["words"] if w in _AIMS]

    def starting(self, sector, green):
        return set(self.chains((sector,), self.arrows(sector), green))

    @staticmethod
    def green_shifts(green):
        rights, eithers = green
        for right, forth, back in product(range(rights + 1), range(eithers + 1), range(eithers + 1)):
            if forth + back <= eithers:
                yield right + forth - back, (rights - right, eithers - forth - back)

    def allocations(self):
        """The take, the cards spent, each chain with whether it is a second payment, and the dice left."""
        dice, faces = self.position["dice"], self.position["green"]
        green = (faces.count("right"), faces.count("left-right"))
        doublers = [card for card in self.ready if card["does"] == "double"]
        for pair in product(*(self.starting(die, (0, 0)) for die in dice)):
            chains = [(sectors, False) for sectors, _ in pair]
            yield "separate", [], chains, green
            for doubler, die in product(doublers, dice):
                for again, _ in self.starting(die, (0, 0)):
                    yield "separate", [doubler], [*chains, (again, True)], green
        shifters = [card for card in self.ready if card["does"].startswith("shift")]
        for steps in product(*(range(3 if card["does"].endswith("or2") else 2) for card in shifters)):
            spent = [card for card, step in zip(shifters, steps, strict=True) if step]
            for shift, left in self.green_shifts(green):
                sector = sum(dice) + sum(steps) + shift
                for sectors, kept in self.starting(sector, left) if 1 <= sector <= self.last else ():
                    yield "sum", spent, [(sectors, False)], kept
                    for doubler, (again, last) in product(doublers, self.starting(sector, kept)):
                        yield "sum", [*spent, doubler], [(sectors, False), (again, True)], last

    def result(self, spent, chains, green):
        """Credits, income, VP and sector 13; then claims by level, the cubes on each card, and green dice."""
        totals, claims = dict.fromkeys("civ", 0), [0, 0, 0]
        cubes = {card["id"]: self.position["charges"].get(card["id"], 0) for card in self.chargeable}
        for card in spent:
            cubes[card["id"]] -= card["price"]
        forecast = self.last == 13 and set(self.position["dice"]) <= set(self.position["forecast"])
        thirteen = forecast + sum(13 in sectors for sectors, _ in chains)
        for sectors, again in chains:
            for card in (card for sector in sectors for card in self.paying.get(sector, [])):
                for word in card["words"]:
                    if re.fullmatch(r"\d+[civ]", word):
                        totals[word[-1]] += int(word[:-1])
                    elif word.startswith("claim"):
                        claims[int(word[-1]) - 1] += int(word[5])
                if card["does"] and not (again and card["does"] == "double"):
                    cubes[card["id"]] = min(card["squares"], cubes[card["id"]] + 1)
        return (*totals.values(), thirteen, *claims, *cubes.values(), *green)

    def payouts(self):
        """The legal pairs of take and totals, and the totals of the results that nothing else beats."""
        results = {(take, self.result(*rest)) for take, *rest in self.allocations()}
        best = []
        for result in sorted({result for _, result in results}, key=sum, reverse=True):
            if not any(all(a >= b for a, b in zip(other, result, strict=True)) for other in best):
                best.append(result)
        return {(take, result[:4]) for take, result in results}, {result[:4] for result in best}


def random_position(rng):
    """A what-if crowded with arrows, shifts and doubles, in any sector."""
    players = rng.randint(2, 7)
    lively = [c for c, row in ROWS.items() if re.search("shift|double|left|right|either", row["deployed"])]
    others = [c for c, row in ROWS.items() if c not in lively and row["kind"] != "start"]
    cards = rng.sample(lively, rng.randint(0, 10)) + rng.sample(others, rng.randint(0, 18))
    station, deployed, charges = {}, {}, {}
    for card in cards:
        sector = str(rng.choice([ROWS[card]["sector"], rng.randint(1, 12)]))
        side = "station" if ROWS[card]["kind"] == "colony" or rng.random() < 0.5 else "deployed"
        if side == "deployed":
            deployed.setdefault(sector, []).append(card)
        elif station.setdefault(sector, card) != card:
            continue
        if squares := face(card, side, players)["squares"]:
            charges[card] = rng.choice([squares, squares, rng.randint(0, squares)])
    station.setdefault(str(rng.randint(1, 12)), None)
    mode = rng.choice(["base", "shroom-doom", "terra-proxima"])
    return {
        "mode": mode,
        "players": players,
        "active": rng.random() < 0.5,
        "dice": [rng.randint(1, 6), rng.randint(1, 6)],
        "station": station,
        "deployed": deployed,
        "charges": charges,
        "overrun": rng.sample(range(1, 13), rng.randint(0, 2) * (mode == "shroom-doom")),
        "green": rng.choices(["right", "left-right"], k=rng.randint(0, 3) * (mode != "base")),
        "forecast": rng.sample(range(1, 7), rng.randint(0, 4)),
    }
