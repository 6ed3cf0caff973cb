"""People at a table of Space Base, who have nothing but their pages."""

from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect

_REACH_ENTRY = """entry => new Promise((resolve, reject) => {
    const check = () => {
        const now = Number(document.getElementById('view').dataset.entry);
        if (now >= entry) resolve(now);
        else addEventListener('redrawn', check, {once: true});
    };
    setTimeout(() => reject(new Error(`no change: ${document.getElementById('toast').textContent}`)), 30000);
    check();
})"""


class Player:
    """Counts its taps, and after each move waits until every page of the group shows it."""

    def __init__(self, page, name, group):
        self.page, self.name, self.group = page, name, group
        self.sheet = page.locator("#sheet")
        self.taps = 0
        group.append(self)

    @contextmanager
    def in_taps(self, count):
        before = self.taps
        yield
        assert self.taps - before == count

    def tap(self, target):
        self.taps += 1
        self._located(target).click()

    def _located(self, target):
        return self.page.locator(target).first if isinstance(target, str) else target

    def move(self, target):
        """A tap that changes the game."""
        self._located(target).wait_for()  # or the update that brings it would pass for the tap's
        entry = self.entry()
        self.tap(target)
        entry = self.entry(entry + 1)
        for other in self.group:
            other.entry(entry)

    def finish(self, target):
        """A move that closes the sheet."""
        self.move(target)
        self.sheet.wait_for(state="hidden")

    def entry(self, at_least=0):
        return self.page.evaluate(_REACH_ENTRY, at_least)

    def sees(self, selector):
        return self.page.locator(selector).count() > 0

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def key(self, number):
        """A sector of the console, in the open sheet if there is one."""
        within = self.sheet if self.sheet.is_visible() else self.page
        return within.locator(f".console [data-number='{number}']").first

    def bring_up(self, question):
        """Go through the queue until this question is the one shown."""
        card = self.page.locator(question).last
        card.wait_for(state="attached")
        while card.is_hidden():
            self.tap(self.page.locator("[data-next]").last)
        return card

    def offer(self, card):
        return self.sheet.locator(".offer", has_text=card).first

    def roll(self, first, second, *, ship=False):
        rows = self.bring_up(".entry").locator("[role=radiogroup]")
        dice = rows.filter(has=self.page.locator("[value='6']"))
        if ship:
            self.tap(rows.locator("[value=ship]"))
        self.tap(dice.nth(0).locator(f"[value='{first}']"))
        self.move(dice.nth(1).locator(f"[value='{second}']"))

    def draft(self, sector, card):
        self.bring_up(".question--draft")
        self.tap(self.key(sector))
        self.finish(self.offer(card))

    def answer(self, kind, number):
        question = self.bring_up(f".question--{kind}")
        self.move(self.button(str(number), question) if kind == "forecast" else self.key(number))

    def buy(self, sector, card, *extras, verdict="Buy and end turn"):
        self.tap(self.key(sector))
        self.tap(self.offer(card))
        for extra in extras:
            self.tap(self.button(extra))
            expect(self.button(extra)).to_have_attribute("aria-pressed", "true")
        self.finish(self.button(verdict))

    def end_turn(self):
        self.move("#dock .primary")

    def set_counter(self, name, amount):
        self.tap(f"#counter-{name}")
        self.tap(self.button("My board says otherwise"))
        self.sheet.locator(f"#adjust-{name} input").fill(str(amount))
        self.move("#sheet-title")
        self.close()

    def close(self):
        self.tap("[data-sheet-close]")
        self.sheet.wait_for(state="hidden")

    def expect_counters(self, **amounts):
        for name, amount in amounts.items():
            expect(self.page.locator(f"#counter-{name} strong")).to_have_text(str(amount))

    def sector(self, number):
        return self.page.locator("#console .sector").nth(number - 1)

    def counter(self, name):
        return int(self.page.locator(f"#counter-{name} strong").inner_text())

    @property
    def gain(self):
        return self.page.locator(".gain--roll:visible").first

    def expect_total(self, *amounts):
        expect(self.page.locator("#total .amount")).to_have_text(list(amounts))


def open_new_game(device, link):
    """The host's phone on the new game page, with the whole story unlocked."""
    host = device(link)
    host.goto(urljoin(link, "/space-base/campaign"))
    host.get_by_text("We are somewhere else").click()
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Unlock everything").click()
    host.get_by_role("link", name="On to the game").click()
    host.get_by_role("radio", name="Shroom Doom").wait_for()
    return host


def enter_track(host, spaces):
    """For 2-3 players, from the new game page and back to it."""
    host.get_by_role("link", name="Tracks").click()
    for level in spaces:
        host.locator(f"[data-add-space='{level}']:visible").click()
    host.get_by_role("button", name="Save").click()
    host.get_by_role("button", name="Forget this track").wait_for()
    host.get_by_role("link", name="Back").click()
    host.wait_for_url("**/new/space-base")


def start_game(host, names, mode, *variants):
    """From the new game page."""
    for number, name in enumerate(names, 1):
        host.get_by_label(f"Player {number}").fill(name)
    host.get_by_role("radio", name=mode).check()
    host.locator("#new-game details").last.evaluate("variants => variants.open = true")
    for variant in variants:
        host.get_by_label(variant).check()
    host.get_by_role("button", name="Start", exact=True).click()
    host.wait_for_url("**/play")


def seat_everyone(host, names, new_phone):
    """The host takes the first seat."""
    group = []
    for name in names:
        page = new_phone() if group else host
        page.get_by_role("button", name=f"Sit as {name}").click()
        page.locator("#console").wait_for()
        Player(page, name, group)
    return group
