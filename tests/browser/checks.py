"""Layout and accessibility assertions for every page, and the viewport sizes that they use."""

from pathlib import Path

SMALL_PHONE, PHONE, PHONE_LANDSCAPE = (320, 568), (390, 664), (664, 390)
TABLET, DESKTOP = (1180, 760), (1920, 1080)
VIEWPORT_SIZES = (SMALL_PHONE, PHONE, PHONE_LANDSCAPE, TABLET, DESKTOP)

AXE_PATH = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


# Resize observers and media listeners run before the second frame.
WAIT_FOR_LAYOUT_SCRIPT = (
    "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
)


def assert_accessible(page):
    """Assert that axe finds no violation of WCAG 2.2 AA or of its best practices on `page`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_PATH.read_text(encoding="utf-8"))
    violations = page.evaluate(
        """async () => {
            const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
            const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
            return violations.flatMap((v) => v.nodes.map((n) => `${v.id}: ${n.target}: ${n.failureSummary}`));
        }"""
    )
    assert not violations, violations


FIND_LAYOUT_ERRORS_SCRIPT = """() => {
    const queryVisible = (selector) =>
        [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const overflowing = queryVisible("body *:not(svg *, .sr-only)").filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        const hasEllipsis = getComputedStyle(element.parentElement).textOverflow === "ellipsis";
        return !hasEllipsis && (left < 0 || right > innerWidth + 0.5);
    });
    const clipped = queryVisible("button, .button, h1, h2, p, .radio-group label").filter(
        (element) => !element.matches(".sr-only") && element.scrollWidth > element.clientWidth + 1,
    );
    const undersized = queryVisible("button, .button, summary, select, input, nav a").filter((element) => {
        const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
        return Math.min(width, height) < 44;
    });
    const splitWord = queryVisible("h1, h2, h3, th, td, th *, td *, .button").filter((element) =>
        [...element.childNodes].some((text) =>
            [...(text.data ?? "").matchAll(/\\b[A-Za-z’]{2,10}\\b/g)].some(({ 0: word, index }) => {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                const rects = [...range.getClientRects()].filter((rect) => rect.width);
                return new Set(rects.map((rect) => rect.top)).size > 1;
            }),
        ),
    );
    return Object.entries({ overflowing, clipped, undersized, splitWord }).flatMap(([error, elements]) =>
        elements.map((element) => `${error}: ${element.outerHTML.slice(0, 80)}`),
    );
}"""


def assert_responsive_and_accessible(page):
    """Assert that `page`, not the game page, fits every viewport, also with 150% text, and is accessible."""
    original_viewport = page.viewport_size
    for size, font_size in [
        *((size, "100%") for size in VIEWPORT_SIZES),
        ((390, 664), "150%"),
        (TABLET, "150%"),
    ]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", font_size)
        page.evaluate(WAIT_FOR_LAYOUT_SCRIPT)
        layout_errors = page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT)
        assert not layout_errors, f"{page.url} at {size} and {font_size}: {layout_errors}"
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(original_viewport)
    assert_accessible(page)
