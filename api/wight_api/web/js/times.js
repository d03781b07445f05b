// How times and deadlines are written.

/** @import { Api } from "./types.js" */
import { locale, t } from "./language.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @returns {Record<string, string>} */
export function whenLate() {
  return { remind: t("then a reminder"), bot: t("then a bot stands in"), resign: t("then the seat resigns") };
}

/**
 * In the largest unit of which there are two, or that fits exactly.
 * @param {number} seconds
 */
function inUnits(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each || seconds === each) ?? ["second", 1];
  return { unit, count: Math.floor(seconds / size) };
}

/**
 * "3 hours"
 * @param {number} seconds
 */
export function duration(seconds) {
  const { unit, count } = inUnits(seconds);
  return count.toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}

/** @param {string | number} time */
export function ago(time) {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  const { unit, count } = inUnits(seconds);
  return seconds < 120 ? t("just now") : new Intl.RelativeTimeFormat(locale()).format(-count, unit);
}

/** @param {string} time */
export function clock(time) {
  return new Date(time).toLocaleTimeString(locale(), { timeStyle: "short" });
}

/** @param {string} time */
export function day(time) {
  return new Date(time).toLocaleDateString(locale(), { weekday: "short", day: "numeric", month: "short" });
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
  return [t("{time} a move", { time: duration(seconds) }), whenLate()[then]].filter(Boolean).join(", ");
}
