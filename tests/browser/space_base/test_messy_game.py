"""A whole game of Shroom Doom in three browsers, with every bad habit, and each board kept on paper."""

from collections import Counter
from random import Random

import pytest

from companion.games.pieces import Piece, difference
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.track import Track
from companion.table.dice.zone_offer import close_zone_offer
from tests.browser.space_base.paper import PaperBoard
from tests.browser.space_base.players import Player
from tests.companion.table.dice.camera import die
from tests.companion.table.dice.watched import Watched
from vision.dice import Doubt
from vision.worker import CameraState, CameraStatus

_MOST_TURNS = 120
_TRACK = Track(spaces=(0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0))
_AFFORDABLE = "#sheet .offers .offer:not(.offer--beyond)"
_READ = """() => ({
    counters: Object.fromEntries([...document.querySelectorAll('#counters .counter--moved strong')]
        .map(now => [now.dataset.counter, Number(now.textContent.match(/\\d+/)[0])])),
    steps: [...document.querySelectorAll('.seat .moves li:not([class])')].map(step => step.textContent),
})"""


class Careless(Player):
    def __init__(self, page, seat, group, paper):
        super().__init__(page, f"seat {seat}", group)
        self.seat, self.paper, self.busy_until = seat, paper, 0

    @property
    def covered(self):
        return self.sheet.is_visible()

    def agree(self, target):
        """A tap that changes the game, at once or after a preview."""
        entry = self.entry()
        self.tap(target)
        changed = f"#view:not([data-entry='{entry}'])"
        self.page.locator(f"{changed}, .preview__verdict").first.wait_for()
        if not self.sees(changed):
            self.move(".preview__verdict .primary")
        if self.covered:
            self.page.keyboard.press("Escape")

    def follow_the_phone(self, *, dismissing):
        told = self.page.evaluate(_READ)
        self.paper.follow(told["counters"], [step for step in told["steps"] if "your counters" not in step])
        if self.sees(".moves--clipped"):
            self.tap(".moves__all")
            self.tap(self.button("Done", self.sheet))
            self.sheet.wait_for(state="hidden")
        elif dismissing and self.sees(".moves--lasting"):
            with self.page.expect_response("**/commands"):
                self.tap(".moves--lasting [data-command]")
        return told

    def purchase(self, target):
        with self.page.expect_request("**/commands") as sent:
            self.agree(target)
        command = sent.value.post_data_json["command"]
        self.paper.buy(command)
        return command


class MessyEvening:
    """The test throws the dice and taps the phones. It reads the tracker only to check the paper."""

    def __init__(self, play, players, seed):
        self.play, self.players, self.rng, self.done = play, players, Random(seed), Counter()

    def sometimes(self, habit, chance):
        happens = self.rng.random() < chance
        self.done[habit] += happens
        return happens

    @property
    def attentive(self):
        return [player for player in self.players if not player.busy_until]

    def play_out(self):
        still_buying = None
        for _ in range(_MOST_TURNS):
            still_buying = self.turn(still_buying)
            if self.play.status.over:
                for player in self.players:
                    self.wake(player)
                return self.look()
        raise AssertionError("The game did not end.")

    def turn(self, still_buying):
        for player in self.players:
            if player.busy_until <= self.play.turn or self.play.state.turn.closed:
                self.wake(player)
        self.throw()
        if still_buying:
            self.shop(still_buying)
        if self.play.status.over:
            return None
        roller = self.players[self.play.active]
        self.wake(roller)
        self.answer()
        self.fumble(roller)
        if self.sometimes("still buying", 0.3):
            return roller
        if not self.sometimes("no pass", 0.15):
            self.shop(roller)
        self.answer()
        reader = self.anybody()
        if len(self.attentive) > 2 and self.sometimes("reads the standings", 0.3):
            reader.tap("#status")
            reader.sheet.wait_for()
            reader.busy_until = self.play.turn + 2
        return None

    def wake(self, player):
        if player.busy_until:
            player.busy_until = 0
            player.close()
            self.look()

    def faces(self):
        return self.rng.randint(1, 6), self.rng.randint(1, 6)

    def throw(self):
        """Each Plutonium die lands in its owner's zone."""
        seats = self.play.state.seats
        hits = [
            die(kind, face, zone=seat)
            for seat, each in enumerate(seats)
            for kind, face in dict.fromkeys(each.dice)
            if face not in each.console.green and self.rng.random() < 0.25
        ]
        if hits and self.sometimes("doubtful hit", 0.3):
            hits[0] = die(hits[0].die.kind, hits[0].die.face, Doubt.GLARE, zone=hits[0].zone)
        patrol = die("patrol", "ship" if self.rng.random() < 1 / 3 else "blank")
        first, second = self.faces()
        self.play.throw(first, others=[die("blue", str(second)), patrol, *hits])
        self.look()
        if self.play.now.tray.held:
            self.done["asked first"] += 1
            self.anybody().agree("#held-throw .primary")
            self.look()
        if self.play.bonus_queue():
            self.play.throw(*self.faces(), kind="bonus")

    def anybody(self):
        return self.rng.choice(self.attentive or self.players)

    def answer(self):
        self.look()
        for player in self.attentive:
            for question, target, chance in (
                (".question--overrun.question--blocking", "#console .answers >> nth=-1", 0.8),
                (".query", ".query:visible .faces .face", 0.5),
                (".question--owner", ".question--owner:visible .choices button", 1),
                (".question--mismatch", ".question--mismatch:visible .choices button", 1),
                (".question--prize", ".question--prize:visible .choices button", 1),
                (".gain--roll .outcome[aria-pressed=false]", ".outcome[aria-pressed=false]:visible", 0.2),
                (".question--last", ".question--last:visible .choices button", 1),
            ):
                blocked = player.sees(".question--blocking") and "blocking" not in question
                if player.sees(question) and not blocked and self.sometimes(question, chance):
                    player.bring_up(question)
                    player.agree(target)
                    self.look()

    def fumble(self, roller):
        rolled = self.play.state.turn.dice and not self.play.state.turn.closed
        if not rolled or roller.sees(".question--blocking"):
            return
        if self.sometimes("idle hands", 0.2):
            self.play.throw(*self.faces())
            self.look()
            answer = "idle" if self.rng.random() < 0.7 else "again"
            self.anybody().agree(f"""[data-command*='"{answer}"'], [data-command*='"reroll:']""")
        elif self.sometimes("misread", 0.2):
            roller.tap("#rolled .face")
            roller.agree(f"#sheet .faces .face:enabled >> nth={self.rng.randrange(5)}")
        elif self.sometimes("wrong dice", 0.05) and not self.play.bonus_queue():
            self.play.throw(*self.faces(), kind="bonus")
        elif self.sometimes("pause", 0.08):
            roller.tap("#pause")
            roller.page.locator(".tray-notice--paused").wait_for()
            self.play.throw(*self.faces())
            roller.tap(roller.button("Resume"))
            roller.page.locator(".tray-notice--paused").wait_for(state="detached")
        elif self.sometimes("reload", 0.08):
            self.anybody().page.reload()
        self.look()

    def shop(self, player):
        self.look()
        while player.sees(".question--overrun.question--blocking"):
            player.agree("#console .answers >> nth=-1")
            self.look()
        if not player.sees("#dock .primary[data-command]"):
            return
        if self.rng.random() < 0.4:
            self.buy_extra(player)
        sector = player.key(self.rng.randint(1, 12))
        if "shop" in (sector.get_attribute("data-sheet") or ""):
            player.tap(sector)
            player.sheet.wait_for()
            if player.sees(_AFFORDABLE):
                self.buy_card(player)
                return
            player.close()
        player.agree("#dock .primary")
        self.look()

    def buy_extra(self, player):
        player.tap(player.button("Extras"))
        player.sheet.wait_for()
        if player.sees(offer := "#sheet :is(.die-offer, [id^=cube]) button:enabled:not(.beyond)"):
            self.done[player.purchase(f"{offer} >> nth=-1")["type"]] += 1
            self.look()
        else:
            player.close()

    def buy_card(self, player):
        scoring = f"{_AFFORDABLE}:has(.fx--vp)"
        player.tap(f"{scoring if player.sees(scoring) else _AFFORDABLE} >> nth=-1")
        player.sheet.locator("#bill").wait_for()
        if player.button("Had a token").count() and self.sometimes("token", 0.5):
            player.tap(player.button("Had a token"))
            player.page.locator("#sheet [aria-pressed=true]").wait_for()
        command = player.purchase("#sheet .verdict .primary")
        self.done["card"] += 1
        if command["token"]:
            row = Piece("patrol", command["pick"]["card"][1])
            player.paper.middle[row] = player.paper.middle.get(row, 0) - 1
        self.look()
        if self.sometimes("undo", 0.25):
            self.anybody().agree("#undo")
            self.look()

    def look(self):
        """Whoever is looking does as the phone says, and must then have the board that the table expects."""
        game = self.play.refresh().now
        for player in self.attentive:
            player.entry(game.recent[0].id)
            told = player.follow_the_phone(dismissing=self.rng.random() < 0.7)
            wrong = difference(player.paper.pieces, game.pieces(player.seat))
            assert not wrong, f"turn {game.status.turn}: {player.name} was told {told}"
        if len(self.attentive) == len(self.players) and not game.status.over:
            middle = {piece: at for piece, at in self.players[0].paper.middle.items() if at}
            assert middle == game.pieces(None), f"turn {game.status.turn}"
        if self.sometimes("dawdles", 0.25):
            self.players[0].page.wait_for_timeout(1300)  # long enough for the instructions to count as seen


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2])
def test_paper_boards_stay_right_by_the_phones_alone(live, device, seed):
    play, players = Watched(live.table, "shroom-doom", track=_TRACK), []
    for seat in range(3):
        play.set(seat, credits=6, income=3, vp=15, tokens=2).do(
            c.AdjustForecast(seat=seat, numbers=(seat + 2,))
        )
    live.services.worker.status = CameraStatus(CameraState.WATCHING)
    close_zone_offer(live.table.documents, play.caught_up().now)
    middle = dict(play.now.pieces(None))
    for seat, name in enumerate(play.setup.names):
        page = device(live.join_url)
        page.get_by_role("button", name=f"Sit as {name}").click()
        page.locator("#console").wait_for()
        Careless(page, seat, players, PaperBoard(play.now.pieces(seat), middle, play.game))
    evening = MessyEvening(play, players, seed)
    evening.play_out()
    habits = {
        "still buying",
        "no pass",
        "reads the standings",
        "idle hands",
        "misread",
        "undo",
        "card",
        "asked first",
    }
    assert habits <= set(+evening.done)
