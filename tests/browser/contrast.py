"""axe-core cannot tell the colour behind text in a notebook, so contrast is measured beside it."""

from contextlib import contextmanager
from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
OUTPUT = ".jp-OutputArea-output:has(.fc-widget)"  # A progress bar may come before it.
# This gives the contrast of each piece of text off the felt, by the formula of WCAG 2.
CONTRASTS = """output => {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (colours) => {
        for (pen.fillStyle of ["white", ...colours]) pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) =>
            v <= 10 ? v / 3294 : ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const skipped = ".fc-felt, .fc-spoken, [aria-disabled=true]";
    return [...output.querySelectorAll(".fc-widget *")]
        .filter((e) => hasText(e) && e.checkVisibility() && !e.closest(skipped))
        .map((element) => {
            const under = [];
            for (let e = element; e; e = e.parentElement)
                under.unshift(getComputedStyle(e).backgroundColor);
            const pair = [under, [...under, getComputedStyle(element).color]].map(luminance);
            return [element.textContent, Math.max(...pair) / Math.min(...pair)];
        });
}"""


def hard_to_read(page):
    """Return the texts in the first output whose contrast is under 4.5."""
    contrasts = page.locator(OUTPUT).first.evaluate(CONTRASTS)
    assert contrasts
    return [(text, ratio) for text, ratio in contrasts if ratio < 4.5]


@contextmanager
def still(page):
    """Turn motion off, since a fading colour is not the one to judge."""
    page.emulate_media(reduced_motion="reduce")
    yield
    page.emulate_media(reduced_motion="no-preference")


def faults_of(page):
    """Return the serious and critical faults of accessibility in a cell's output."""
    page.locator(f"{OUTPUT} .fc-card:visible").first.wait_for()
    page.locator(f"{OUTPUT} button:visible").first.wait_for()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    report = page.evaluate(f"axe.run({OUTPUT!r}, {{resultTypes: ['violations']}})")
    assert report["passes"]
    return hard_to_read(page) + [
        (fault["id"], node["html"][:120], node["failureSummary"])
        for fault in report["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
