"""Plays by pressing whatever the views offer, and makes changes by hand at random."""

from dataclasses import fields, is_dataclass
from random import Random

from companion.games.commands import Command, Face, Roll
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model import commands as c
from companion.games.space_base.views import drawn, extras, shops, ways
from tests.companion.games.space_base.playing import AtTable


def buttons(shown):
    """Every command in a view that is not greyed."""
    if isinstance(shown, Command):
        yield shown
    elif isinstance(shown, tuple):
        for item in shown:
            yield from buttons(item)
    elif is_dataclass(shown) and not getattr(shown, "refusal", None):
        for field in fields(shown):
            yield from buttons(getattr(shown, field.name))


class Monkey:
    def __init__(self, table, seed):
        self.rng = rng = Random(seed)
        self.play = AtTable(
            table,
            rng.choice(["base", "saga", "shroom-doom", "shroom-doom", "terra-proxima"]),
            rng.randint(2, 7),
            begin=False,
            practice=True,
            light_speed=rng.random() < 0.2,
            dice_only=rng.random() < 0.1,
        )
        self.rules = self.play.rules

    def offered(self, seat):
        """Commands that the seat's phone and one of its sheets say will work."""
        view = self.play.view(seat)
        sheets = [self._sheet(seat, question) for question in (*view.me.questions, *view.me.lapsed)]
        for entry in view.me.gained:
            sheets.append(self._cure(seat, entry))
            if entry.changeable and self.rng.random() < 0.3:
                sheets.append(ways.ways(self.play.game, seat, entry.id))
        if view.me.may_shop:
            sheets += [self._quote(seat, None), extras.extras_on_offer(self.play.game, seat)]
        return list(buttons((view, *sheets)))

    def roll(self):
        wanted = self.rules.dice_wanted(self.play.state)
        if not wanted:
            return None
        request, choice = self.rng.choice(wanted), self.rng.choice
        dice = [
            Face(kind=need.kind, face=choice(need.faces), zone=choice([None, 0, 1]))
            for need in request.needs
            for _ in range(need.count or 1)
        ]
        return Roll(request=request.id, dice=dice)

    def meddle(self, seat):
        """A change by hand, which may well be refused."""
        state, choice, number = self.play.state, self.rng.choice, self.rng.randint
        cards = list(self.play.game.in_play.values())
        lively = choice([card for card in cards if card.station.ability or card.station.arrows])
        held = choice([card for card, _ in state.seats[seat].console.placed()] or [lively.id])
        redefined = Card(**lively.model_dump() | {"id": held})
        return choice(
            [
                c.Adjust(seat=seat, counter=choice(["credits", "income", "tokens"]), by=number(-5, 9)),
                *[
                    c.AdjustCard(
                        seat=seat, card=lively.id, sector=number(1, 13), deployed=choice([True, False])
                    )
                ]
                * 4,
                c.AdjustCard(seat=seat, card=held),
                *[c.AdjustCubes(seat=seat, card=held, cubes=number(0, 3))] * 6,
                c.AdjustOverrun(seat=seat, sector=number(1, 12), level=number(0, 3)),
                c.AdjustForecast(seat=seat, numbers=self.rng.sample(range(1, 7), number(1, 4))),
                c.AdjustDice(
                    seat=seat,
                    die=("green", choice(["right", "left-right"])),
                    owned=2,
                    on_console=number(0, 2),
                ),
                c.AdjustDice(
                    seat=seat, die=choice([("orange", "bonus-roll"), ("red", "charge")]), owned=number(0, 2)
                ),
                c.AdjustTable(active=seat, marker=number(0, 9)),
                c.IdentifyCard(seat=seat, held=held, card=lively.id),
                c.Define(card=redefined),
            ]
        )

    def _sheet(self, seat, question):
        if question.kind == "shop":
            return self._quote(seat, question.id)
        if question.kind == "draft":
            return drawn.draft_buttons(
                self.play.game, seat, self._pick(drawn.draft_shop(self.play.game, seat))
            )
        return self._cure(seat, question)

    def _cure(self, seat, prize):
        if not prize.cures:
            return ()
        sector = self.rng.choice(prize.cures)
        pick = self._pick(drawn.cure_shop(self.play.game, seat, sector))
        return drawn.cure_buttons(self.play.game, seat, prize.id, sector, pick)

    def _quote(self, seat, task):
        shop = shops.shop(self.play.game, seat, task)
        return shops.quote(self.play.game, seat, self._pick(shop), task)

    def _pick(self, shop):
        offers = [offer for offer in shop.offers if offer.sector and not offer.refusal]
        if not offers or self.rng.random() < 0.1:
            return c.Pick(sector=self.rng.randint(7, 12), cost=2)
        offer = self.rng.choice(offers)
        return c.Pick(card=offer.card.id, sector=offer.sector if offer.sector < 13 else None)
