// A draft is a move that is being put together: a tile on trial, a chosen city, or routes. It carries its own history
// for Undo and Redo, and the browser keeps it, so that neither a reload nor an undone move loses it.

const KEY = "wight.drafts";
const MOST_STEPS = 200;
const MOST_KEPT = 8;

/**
 * @typedef {Record<string, any>} Fields
 * @typedef {Fields & { before?: Fields[], after?: Fields[] }} Draft
 * @typedef {object} Place
 * @property {string} position Names the game, and the moves that led here. An undo can bring the same one back.
 * @property {string} stamp That of the log's latest entry, which never comes back.
 * @typedef {Place & { draft: Draft }} Kept
 */

/** @param {Draft} draft */
function split({ before = [], after = [], ...now }) {
  return { before, now, after };
}

/**
 * The draft after one step that can be taken back.
 * @param {Draft} draft
 * @param {Fields} fields
 * @returns {Draft}
 */
export function edited(draft, fields) {
  const { before, now } = split(draft);
  const next = { ...now, ...fields };
  if (JSON.stringify(next) === JSON.stringify(now)) return draft;
  return { ...next, before: [...before, now].slice(-MOST_STEPS) };
}

/**
 * @param {Draft} draft
 * @returns {Draft | null} Null if there is no step to take back.
 */
export function undone(draft) {
  const { before, now, after } = split(draft);
  return before.length ? { ...before.at(-1), before: before.slice(0, -1), after: [now, ...after] } : null;
}

/**
 * @param {Draft} draft
 * @returns {Draft | null} Null if no step was taken back.
 */
export function redone(draft) {
  const { before, now, after } = split(draft);
  return after.length ? { ...after[0], before: [...before, now], after: after.slice(1) } : null;
}

/** @returns {Kept[]} The latest first. */
function allKept() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {
    return [];
  }
}

/**
 * @param {Place} place
 * @param {Draft} draft
 */
export function keepDraft(place, draft) {
  const others = allKept().filter(({ position }) => position !== place.position);
  localStorage.setItem(KEY, JSON.stringify([{ ...place, draft }, ...others].slice(0, MOST_KEPT)));
}

/**
 * The draft to go on with. After a reload that is all of it. Where an undo has led back, routes return as one step, so
 * that the next undos soon reach the move before; a tile or a city is quickly picked again.
 * @param {Place} place
 * @returns {Draft}
 */
export function keptDraft({ position, stamp }) {
  const kept = allKept().find((each) => each.position === position);
  if (!kept || kept.stamp === stamp) return kept?.draft ?? {};
  const { before, now, after } = split(kept.draft);
  if (now.routes) return edited({}, now);
  return before.length ? {} : { after };
}
