"""A page object that plays the game page by touch, mouse or keyboard."""

import json

MAX_STALLED_ROUNDS = 3000

# Returns the next input, or null if there is none yet. `skipWaiting` makes the state `waiting` give null too.
GET_NEXT_INPUT = """(skipWaiting) => {
    const state = document.getElementById("table")?.dataset.state;
    const getPoint = (element, widthFraction = 0.5) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width * widthFraction, y + height / 2];
    };
    const closeButton = document.querySelector("dialog[open] [data-closes]");
    if (closeButton) return { state: "dialog", point: getPoint(closeButton), key: "Escape" };
    if (!state || (skipWaiting && state === "waiting")) return null;
    if (state === "watching" || state === "counting") {
        // These states end on a timer. On a busy machine, their input must not reach the next state.
        const controller = new AbortController();
        const dropIfLate = (event) => {
            controller.abort();
            if (document.getElementById("table").dataset.state === state) return;
            event.preventDefault();
            event.stopPropagation();
        };
        for (const type of ["click", "keydown"]) {
            addEventListener(type, dropIfLate, { capture: true, signal: controller.signal });
        }
    }
    const button = document.getElementById("main-button");
    const isEnabled = button.getAttribute("aria-disabled") === "false";
    if (!isEnabled && (state === "discard" || state === "play")) {
        const card = document.querySelector("#hand .card:not(.dimmed, .selected)");
        return { state, point: getPoint(card, 0.25), key: card.dataset.card[0] };
    }
    if (state === "claim" && !document.getElementById("claim").textContent) return { state, isClaim: true };
    return { state, point: getPoint(button), key: "Enter" };
}"""


def set_preferences(page, **preferences):
    """Store `preferences` in the browser context of `page`, from its next navigation."""
    text = json.dumps(json.dumps(preferences))
    page.context.add_init_script(f"if (location.host) localStorage.preferences ??= {text}")


class GamePage:
    """Plays `page` with `device`: "touch" (the page needs `touch=True`), "mouse" or "keys".

    Under muggins it always enters `claim`.
    """

    def __init__(self, page, device="mouse", claim=4):
        self.page, self.device, self.claim = page, device, claim

    @property
    def state(self):
        """One of cut, discard, play, claim, counting, paused, watching, waiting and over."""
        return self.page.locator("#table[data-state]").get_attribute("data-state")

    @property
    def scores(self):
        """The displayed scores, this player's first."""
        return [int(score) for score in self.page.locator("#scores .score").all_text_contents()]

    def play_step(self, *, skip_waiting=True):
        """Send one tap or key press, and return the state in which it was sent.

        It sends nothing in `over` or `waiting`. If `skip_waiting`, it first waits for `waiting` to end.
        """
        return self._send_input(self._wait_for_input(skip_waiting))

    def play_until(self, *states):
        """Play until the page is in one of `states`, and return that state."""
        while (next_input := self._wait_for_input("waiting" not in states))["state"] not in states:
            assert next_input["state"] != "over", f"The game ended before reaching any of states={states}"
            self._send_input(next_input)
        return next_input["state"]

    def play_to_end(self):
        """Play a game against computers to its end, and return the scores."""
        self.play_until("over")
        return self.scores

    def request_rematch(self):
        """Offer or accept the next game. The page navigates to it once every person has."""
        self.page.locator("#table[data-state=over] #main-button[aria-disabled=false]").click()

    def _wait_for_input(self, skip_waiting):
        return (
            self.page.evaluate(GET_NEXT_INPUT, skip_waiting)
            or self.page.wait_for_function(GET_NEXT_INPUT, arg=skip_waiting).json_value()
        )

    def _send_input(self, next_input):
        if next_input.get("isClaim"):
            for digit in str(self.claim):
                box = self.page.locator(f"#keypad [value='{digit}']").bounding_box()
                self._press((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), digit)
        elif next_input["state"] not in ("over", "waiting"):
            self._press(next_input["point"], next_input["key"])
        return next_input["state"]

    def _press(self, point, key):
        if self.device == "keys":
            self.page.keyboard.press(key)
        elif self.device == "touch":
            self.page.touchscreen.tap(*point)
        else:
            self.page.mouse.click(*point)
        # The page discards a quick repeat of the same input. Any other key in between makes it a new input.
        self.page.keyboard.press("Shift")


def play_together(*players, until=None):
    """Step each of `players` in turn, until `until()` is true or, without it, until the game ends."""
    stalled_rounds = 0
    while not (until and until()):
        states = {player.play_step(skip_waiting=False) for player in players}
        if states == {"over"}:
            assert until is None, "The game ended before until() was true"
            return
        stalled_rounds = stalled_rounds + 1 if states <= {"waiting", "over"} else 0
        if stalled_rounds:
            assert stalled_rounds < MAX_STALLED_ROUNDS, f"No player could move for {stalled_rounds} rounds"
            players[0].page.wait_for_timeout(10)
