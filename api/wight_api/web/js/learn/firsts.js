// The events that explain themselves, until the player has said that they understand.

/** @import { Api } from "../types.js" */

// An event is news until this many moves have been made here since.
const MOVES = 3;

/** @type {Partial<Record<Api["Event"]["type"], Api["TopicId"]>>} */
const TOPICS = {
  phase_started: "phase",
  trains_rusted: "rust",
  insolvency_began: "insolvency",
  corporation_bankrupted: "bankruptcy",
  private_offered: "ferry",
  southern_railway_formed: "southern_railway",
  building_closed: "building_closed",
  nationalisation_began: "nationalisation",
  corporation_nationalised: "nationalised",
  end_triggered: "end",
};

/**
 * The earliest recent event whose topic is not yet known.
 * @param {Api["Entry"][]} line
 * @param {(entry: Api["Entry"]) => boolean} isOurs
 * @param {string[]} known
 * @returns {{ event: Api["Event"], topic: Api["TopicId"] } | null}
 */
export function firstUnknown(line, isOurs, known) {
  const since = line.flatMap((entry, index) => (isOurs(entry) ? [index] : [])).at(-MOVES) ?? 0;
  for (const event of line.slice(since).flatMap((entry) => entry.events)) {
    const topic = event.type === "president_changed" && !event.president ? "receivership" : TOPICS[event.type];
    if (topic && !known.includes(topic)) return { event, topic };
  }
  return null;
}
