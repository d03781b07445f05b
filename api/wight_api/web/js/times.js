// How times and deadlines are written.

/** @import { Api } from "./types.js" */
import { count } from "./words.js";

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @type {Record<string, string>} */
export const WHEN_LATE = { remind: "then a reminder", bot: "then a bot stands in", resign: "then the seat resigns" };

/**
 * Such as "3 hours": in the largest unit of which there are two, or that fits exactly.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each || seconds === each) ?? ["second", 1];
  return count(Math.floor(seconds / size), unit);
}

/** @param {string | number} time */
export function ago(time) {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  return seconds < 120 ? "just now" : `${duration(seconds)} ago`;
}

/** @param {string} time */
export function clock(time) {
  return new Date(time).toLocaleTimeString("en-GB", { timeStyle: "short" });
}

/** @param {string} time */
export function day(time) {
  return new Date(time).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
}

/**
 * With the day, unless that is today.
 * @param {string} time
 */
export function moment(time) {
  return new Date(time).toDateString() === new Date().toDateString() ? clock(time) : `${day(time)}, ${clock(time)}`;
}

/** @param {Api["Deadline"]} deadline */
export function deadlineInWords({ seconds, then }) {
  return `${duration(seconds)} a move, ${WHEN_LATE[then] ?? `then ${then}`}`;
}
