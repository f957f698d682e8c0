/** A section shows a preview while Python loads: the place where the player was, or a first one. */

import type { PageData, Preview, Section, TableFrame } from "../shared/protocol";
import type { State } from "./model";

/** `id` names the build of the page that left an entry, and `content` what the section had. */
interface Entry {
  id: string;
  content?: string;
  preview: Preview;
}

/** This tab's latest places, by section. */
const latest = new Map<string, string>();

const keyOf = ({ name }: Section) =>
  `freecell-widget ${location.pathname.replace(/index\.html$/, "")} ${name}`;

const contentOf = ({ content }: Section) => JSON.stringify({ ...content, settings: undefined });

/** These can change with a reload, although the player is in the same place. */
const IDS = ["save", "game"];
const placeOf = ({ bookmark }: Preview) =>
  JSON.stringify(Object.entries(bookmark).filter(([name, value]) => value && !IDS.includes(name)));

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A tab comes back to its own place. A new one takes up the place where the player last moved. */
export function previewOf(data: PageData, section: Section): Preview | undefined {
  const first = data.previews[section.name] ?? [];
  const own = stored(data, section, () => sessionStorage);
  const known = own ?? stored(data, section, () => localStorage);
  const preview = known ?? first[Math.floor(Math.random() * first.length)];
  if (!preview || latest.has(section.name)) return preview;
  // A reload must not pick another, even before Python has started.
  if (!own && (known || first.length > 1)) remember(data, section, preview);
  latest.set(section.name, placeOf(preview));
  const isOwnLine = own && "actions" in own.bookmark;
  return isOwnLine ? { ...own, bookmark: { ...own.bookmark, own: "" } } : preview;
}

function stored(data: PageData, section: Section, storage: () => Storage): Preview | undefined {
  try {
    const entry: Entry = JSON.parse(storage().getItem(keyOf(section)) ?? "{}");
    const { bookmark, state } = entry.preview;
    const isOfToday = section.kind !== "daily" || bookmark.daily === today();
    if (!isOfToday || (entry.content ?? "{}") !== contentOf(section)) return undefined;
    if (entry.id === data.id) return entry.preview;
    const table = data.sections.find(({ kind }) => kind === "table");
    const fresh = data.previews[section.name]?.[0] ?? data.previews[table?.name ?? ""]?.[0];
    return { bookmark, state: filledIn(state, fresh?.state) };
  } catch {
    return undefined; // Without storage, each visit is a first one.
  }
}

/** Give a state that another release left the fields that this one's views expect. */
function filledIn(old: State, fresh: State = {}): State {
  const state = { ...fresh, ...old };
  for (const name of ["_frame", "status", "task"].filter((name) => name in old))
    state[name] = filledIn(old[name] as State, fresh[name] as State);
  if (fresh.destinations) {
    // The fresh ones are of other cards, so a table that is missing is left empty.
    const empty = Object.keys(fresh.destinations).map((name) => [name, {}]);
    state.destinations = { ...Object.fromEntries(empty), ...(old.destinations as State) };
  }
  return state;
}

/** Keep a section as Python will open it again. An empty bookmark leads nowhere. */
export function remember(data: PageData, section: Section, { bookmark, state }: Preview): void {
  const old = state._frame as TableFrame;
  const quiet = { hint: null, replay: null, busy: false, thinking: false, coach: null };
  const status = { ...old.status, running: false };
  const frame = { ...old, ...quiet, status, revision: 1, deal: 1, moves: [] };
  const preview = { bookmark, state: { ...state, _frame: frame, _child: null, _sprite: "" } };
  const entry: Entry = { id: data.id, content: contentOf(section), preview };
  const [key, place] = [keyOf(section), placeOf(preview)];
  const hasMoved = latest.get(section.name) !== place;
  latest.set(section.name, place);
  try {
    // A tab that is only still open must not put its place before the one where play went on.
    const shared = stored(data, section, () => localStorage);
    const isLatest = hasMoved || !shared || placeOf(shared) === place;
    for (const storage of isLatest ? [sessionStorage, localStorage] : [sessionStorage]) {
      if (Object.keys(bookmark).length) storage.setItem(key, JSON.stringify(entry));
      else storage.removeItem(key);
    }
  } catch {
    // The page's notice about storage comes from the store.
  }
}
