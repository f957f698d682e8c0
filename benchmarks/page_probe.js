// benchmarks/page.py puts this into a page. It plays as soon as there are cards, and notes times.

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const table = () => document.querySelector("section:not([inert], [hidden]) .freecell-table");
const HINT = "[data-tone=hint] b:not(:empty)";

/** To poll would take processor time from what is measured. */
function until(test) {
  return new Promise((done) => {
    const look = () => test() && done(observer.disconnect() ?? performance.now());
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });
}

/** Press keys, and return the time until the table has its answer and matches `selector`. */
async function press(keys, selector = "*") {
  const start = performance.now();
  for (const key of keys) {
    const code = /\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
    table().dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true }));
  }
  const isDone = () => table().dataset.waiting !== "true" && table().querySelector(selector);
  return (await until(isDone)) - start;
}

/** A return visit moves the card that the first one parked, so it must have the same game. */
async function visit() {
  const cards = await until(() => table()?.querySelector(".fc-card"));
  const isIn = (cell) => table().querySelector(`[data-pile=${cell}] [data-card]`);
  const [keys, cell] = isIn("a") ? ["qw", "b"] : isIn("b") ? ["wq", "a"] : ["1q", "a"];
  await press(keys, `[data-pile=${cell}] [data-card]`);
  const move = performance.now();
  await press("h", HINT);
  const hint = performance.now();
  const { dataset } = document.body;
  await until(() => dataset.start === "quick" || dataset.kept === "image");
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
  return { cards, move, hint, keys, start: dataset.start, fetched };
}

async function deal(number) {
  location.hash = `deal=${number}`;
  await until(() => {
    // The table asks before it leaves a game that is under way.
    table().querySelector(".fc-question .fc-button, [role=alertdialog] .fc-button")?.click();
    return table().querySelector(".fc-status").textContent.includes(`Deal ${number}`);
  });
  await sleep(900); // The cards fly out.
}

async function moves(count) {
  const times = [];
  let early = 0;
  await press("1q");
  for (let move = 0; move < count; move++) {
    await sleep(20 + 97 * (move % 10));
    early += !!table().querySelector(".fc-outdated");
    times.push(await press(move % 2 ? "wq" : "qw"));
  }
  return { times, early };
}

async function play(deals, count) {
  const hints = [];
  for (const number of deals) {
    await deal(number);
    hints.push(await press("h", HINT));
  }
  await deal(617);
  const plain = await moves(count);
  table().querySelector(".fc-settings").click();
  [...table().querySelectorAll("label")].find((row) => row.textContent.startsWith("Coach")).click();
  await press(["Escape"]);
  await deal(1941);
  return { hints, plain, coached: await moves(count) };
}

function report(work) {
  self.result = null;
  work.then(JSON.stringify, (error) => JSON.stringify({ error: String(error) })).then((text) => {
    self.result = text;
  });
}

report(visit());
