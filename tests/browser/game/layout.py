"""Layout invariants of the game page, checked at every viewport size."""

from tests.browser.checks import VIEWPORT_SIZES, WAIT_FOR_LAYOUT_SCRIPT

SCREENS = (*VIEWPORT_SIZES, (568, 320), (820, 1100), (1000, 560))

FIND_LAYOUT_ERRORS = """() => {
    const errors = new Set();
    const getRect = (element) => element.getBoundingClientRect();
    const findVisible = (selector) => [...document.querySelectorAll(selector)].filter((element) => {
        const { width, height } = getRect(element);
        return width > 1 && height > 1 && getComputedStyle(element).visibility === "visible";
    });
    const getName = (element) =>
        element.id || `${element.parentElement.closest("[id]").id} .${element.classList[0]}`;
    const addError = (element, message) => errors.add(`${getName(element)} ${message}`);
    const isOverlapping = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

    const root = document.documentElement;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) errors.add("the page scrolls");

    // Elements of one group may overlap, as the cards of a hand do. Elements of different groups may not.
    const groups = [
        ...findVisible(`.score-panel, #top-bar .button, .board, .seat, #stock > div, #pile-total, #call,
            #prompt, #fingerprint, #action-bar .button, #show-count :is(.count-title, .count-breakdown),
            #show-summary, #keypad, #result, #sidebar, #deck`)
            .map((element) => [element]),
        ...["#hand .card", "#pile .card", "#previous-piles :is(.card, .label)"].map(findVisible),
        ...["#dealer-cut .slot", "#show-count .count-cards > *"].map(findVisible),
    ];
    groups.forEach((group, index) => {
        for (const element of group) {
            const rect = getRect(element);
            if (rect.left < 0 || rect.top < 0 || rect.right > innerWidth || rect.bottom > innerHeight) {
                addError(element, "is outside the viewport");
            }
            for (const other of groups.slice(index + 1).flat()) {
                if (isOverlapping(rect, getRect(other))) addError(element, `overlaps ${getName(other)}`);
            }
        }
    });

    for (const note of findVisible("#note")) {
        const essential = `.score-panel, :is(#hand, #pile, #show-count) .card, #pile-total, #action-bar,
            #prompt`;
        // In portrait, a note in the play covers the crib instead of the board.
        const playSelector = innerWidth < innerHeight ? "[data-scene=play]" : ".before-lead";
        const isBoardEssential = note.parentElement.matches(`${playSelector}, [data-scene=show]`);
        const sceneEssential = isBoardEssential ? ".board, .count-breakdown" : "#crib";
        for (const other of findVisible(`${essential}, ${sceneEssential}`)) {
            if (isOverlapping(getRect(note), getRect(other))) addError(note, `covers ${getName(other)}`);
        }
    }
    for (const tag of findVisible(".tags > *")) {
        // A score's box is taller than its digits.
        const score = tag.closest(".score-panel").querySelector(".score");
        const { left, right, top, bottom, height } = getRect(score);
        const digitRect = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
        if (isOverlapping(getRect(tag), digitRect)) addError(tag, "covers a score");
    }
    for (const element of findVisible("#table .button:not(.icon), #pile-total")) {
        if (element.scrollWidth > element.clientWidth + 2) addError(element, "overflows horizontally");
    }
    for (const element of findVisible("#table :is(button, a), #deck")) {
        const { width, height } = getRect(element);
        if (Math.min(width, height) < 43.5) addError(element, "is smaller than 44 px");
    }
    const minOffsetsByRow = { "#hand": () => 43.5, "#pile": (width) => Math.max(11, width * 0.39) };
    for (const [row, getMinOffset] of Object.entries(minOffsetsByRow)) {
        const slots = findVisible(`${row} > .slot`).map(getRect);
        slots.slice(1).forEach(({ left, width }, previousIndex) => {
            const offset = left - slots[previousIndex].left;
            if (offset < getMinOffset(width)) errors.add(`a card in ${row} is covered`);
        });
    }
    for (const card of findVisible(":is(#pile, #show-count, #starter, #dealer-cut) .card")) {
        if (getRect(card).width < 29.5) addError(card, "is narrower than 30 px");
    }
    return [...errors];
}"""


def find_layout_errors(page):
    """Return a description of every layout invariant that `page` violates."""
    page.evaluate(WAIT_FOR_LAYOUT_SCRIPT)
    return page.evaluate(FIND_LAYOUT_ERRORS)


def assert_fits_every_screen(page):
    """Assert that `page` has no layout errors at any of `SCREENS`, with text at 100% and at 150%."""
    original_size, errors_by_screen = page.viewport_size, {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for font_size in ("150%", "100%"):
            page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", font_size)
            errors_by_screen[f"{width}x{height} at {font_size}"] = find_layout_errors(page)
    page.set_viewport_size(original_size)
    assert not any(errors_by_screen.values()), {
        screen: errors for screen, errors in errors_by_screen.items() if errors
    }
