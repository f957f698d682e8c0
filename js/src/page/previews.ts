/** A section shows a preview while Python loads: the place where the player was, or a first one. */

import type { PageData, Preview, Section, TableFrame } from "../shared/protocol";

/** A game belongs to its tab, since two tabs can have two. A lesson is taken up in any tab. */
function storages({ kind }: Section): Storage[] {
  return kind === "table" || kind === "daily" ? [sessionStorage] : [sessionStorage, localStorage];
}

const keyOf = (section: Section) => `freecell-widget ${location.pathname} ${section.name}`;

export function previewOf(data: PageData, section: Section): Preview | undefined {
  const first = data.previews[section.name] ?? [];
  try {
    for (const storage of storages(section)) {
      const { id, day, preview } = JSON.parse(storage.getItem(keyOf(section)) ?? "{}");
      const isCurrent = section.kind !== "daily" || day === new Date().toDateString();
      if (id === data.id && isCurrent) return preview;
    }
  } catch {
    // Without storage, each visit is a first one.
  }
  return first[Math.floor(Math.random() * first.length)];
}

/** Keep a section as Python will open it again. An empty bookmark leads nowhere. */
export function remember(data: PageData, section: Section, { bookmark, state }: Preview): void {
  const old = state._frame as TableFrame;
  const quiet = { hint: null, replay: null, busy: false, thinking: false, coach: null };
  const status = { ...old.status, running: false };
  const frame = { ...old, ...quiet, status, revision: 1, deal: 1, moves: [] };
  const preview = { bookmark, state: { ...state, _frame: frame, _child: null, _sprite: "" } };
  const text = JSON.stringify({ id: data.id, day: new Date().toDateString(), preview });
  try {
    for (const storage of storages(section)) {
      if (Object.keys(bookmark).length) storage.setItem(keyOf(section), text);
      else storage.removeItem(keyOf(section));
    }
  } catch {
    // The page's notice about storage comes from the store.
  }
}
