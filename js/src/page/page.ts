/** A published page shows its sections at once, and joins them to Python when that has loaded. */

import { plainButton } from "../shared/controls";
import { h } from "../shared/dom";
import type { PageData, PageUpdate, Section } from "../shared/protocol";
import { followColourScheme } from "./colour-scheme";
import { Header } from "./header";
import { Keeping } from "./keeping";
import { type Failure, textOf } from "./launcher";
import { previewOf, remember } from "./previews";
import { Python } from "./python";
import { fromBase64, RuntimeError } from "./runtime";
import { showLinks } from "./share";
import { keepOffline } from "./site";
import { Views } from "./views";

const LINKED = "linked";
/** A longer link is cut here, where it is still past Python's limit. */
const MAX_LINK = 8_001;
const UPDATED = "A new version is ready for your next visit.";
const NOT_KEPT =
  "This browser is not saving your games or your work. You can go on, but they will be gone when you close or reload the page.";

async function readData(): Promise<PageData> {
  const packed = new Blob([await fromBase64(textOf("fc-data"))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

function failureText(failure: Failure, error: unknown): string {
  const cause = error instanceof RuntimeError ? error.message : "";
  if (failure === "solver")
    return `You can play, but get no hints or checks, because ${cause || "the solver could not be loaded. Reload the page to try again."}`;
  return cause
    ? `The game cannot start, because ${cause}`
    : "The game has stopped. Reload the page to go on. If that fails, try a newer browser.";
}

function run(python: Python, data: PageData): void {
  const { sections } = data;
  const [first, table] = [sections[0] as Section, sections.find(({ kind }) => kind === "table")];
  const keeping = new Keeping(data.isSite, {
    send: (kind, content) => python.send({ kind, model: shown, content }),
    notify: (...content) => header.notify("keeping", ...content),
  });
  const share = () => python.send({ kind: "share", model: shown, content: null });
  const header = new Header(data, share, () => keeping.open());
  const views = new Views(document.body.appendChild(h("main")), data.sprite, (request) =>
    python.send(request),
  );
  let [shown, isKept] = [first.name, true];
  python.connect(sections, {
    onUpdate,
    onStage: (stage, share) => header.showStage(stage, share),
    onStorage(isWorking) {
      if (isKept !== isWorking) header.notify("storage", ...(isWorking ? [] : [NOT_KEPT]));
      isKept = isWorking;
    },
    onFailure(failure, error) {
      console.error(error);
      header.showStage("failed", 0);
      header.notify("failure", failureText(failure, error));
      if (failure === "python") views.stop("The game is not running.");
    },
  });

  function show(name: string): void {
    shown = name;
    const kind = sections.find((section) => section.name === name)?.kind;
    header.select(name, kind === "table" || kind === "daily");
    if (name !== LINKED) header.notify(LINKED);
    views.show(name);
  }

  function showFaceDown(name: string): void {
    const state = table && data.previews[table.name]?.[0]?.state;
    if (state && !views.has(name)) views.preview(name, state, false);
  }

  function open(section: Section): void {
    const preview = previewOf(data, section);
    if (preview && !views.has(section.name)) views.preview(section.name, preview.state, true);
    showFaceDown(section.name);
    show(section.name);
    python.send({ kind: "open", model: section.name, content: preview?.bookmark ?? {} });
  }

  function route(): void {
    const fragment = location.hash.slice(1, MAX_LINK + 1);
    header.notify("refusal");
    if (!table || !fragment.includes("=")) {
      open(sections.find(({ name }) => name === fragment.replace(/\W+$/, "")) ?? first);
      return;
    }
    showFaceDown(table.name);
    show(table.name);
    python.send({ kind: "follow", model: table.name, content: fragment });
  }

  function onUpdate(update: PageUpdate): void {
    views.update(update);
    for (const section of sections) {
      const bookmark = update.bookmarks[section.name];
      if (bookmark) remember(data, section, { bookmark, state: views.stateOf(section.name) });
    }
    if (update.backup) keeping.onNews(update.backup);
    if (update.hasProgress) void keeping.onProgress();
    if (update.notice) header.notify("refusal", update.notice);
    if (update.show === LINKED && update.links && table) {
      header.setTab(table.name, table.label, table.name);
      header.setTab(LINKED, "Shared", update.links.moves ?? "");
      show(LINKED);
      const play = h("a", { href: `#${update.links.start}` }, "Play this deal yourself");
      header.notify(LINKED, "These moves came with the link. ", play);
    } else if (update.show && table) {
      // The link has done its work. A reload must bring back the game, and not deal it again.
      history.replaceState(null, "", `#${table.name}`);
      open(table);
    } else if (update.links) showLinks(update.links);
  }

  window.addEventListener("hashchange", route);
  route();
  if (data.isSite) {
    const reload = plainButton("Use it now", () => location.reload());
    keepOffline(() => header.notify("update", UPDATED, reload)).catch(console.warn);
  }
}

/** The page's last script calls this, and tells the player if it is missing or fails. */
async function startPage(): Promise<void> {
  followColourScheme();
  const python = new Python();
  // Drawing the cards holds up all else, so Python's files are put on their way first.
  const [data] = await Promise.all([readData(), python.underWay]);
  run(python, data);
}

Object.assign(self, { startPage });
