// Every sentence of the page, in the player's language. The English is the key to the catalogue, so it is a literal
// string, and is looked up when it is shown, never as a module loads.

/** @import { Child } from "./types.js" */

/** @typedef {Record<string, string | number | null | undefined>} Values */
/** @typedef {Record<string, string | Record<string, string>>} Messages */

const PLACEHOLDER = /\{(\w+)\}/;
// The game's English is British: "a, b and c", and 14:30.
const ENGLISH = "en-GB";

let current = setUp("en", {});

/**
 * @param {string} code
 * @param {Messages} messages
 */
function setUp(code, messages) {
  const tag = code === "en" ? ENGLISH : code;
  return {
    code,
    tag,
    messages: new Map(Object.entries(messages)),
    plurals: new Intl.PluralRules(tag),
    numbers: new Intl.NumberFormat(tag),
    percentages: new Intl.NumberFormat(tag, { style: "percent" }),
  };
}

/**
 * @param {string} code
 * @param {Messages} messages What the API gives for that language. A sentence that it lacks stays English.
 */
export function useLanguage(code, messages) {
  current = setUp(code, messages);
}

/** The API's code for the language in use. */
export function language() {
  return current.code;
}

/** What `Intl` and `lang` call the language in use. */
export function locale() {
  return current.tag;
}

/**
 * A sentence: t("{player} passes.", { player }). Values are put in as they are, and are never read as a template.
 * @param {string} english
 * @param {Values} [values]
 */
export function t(english, values) {
  return th(english, values).join("");
}

/**
 * A sentence that depends on a number, which it may show as {count}.
 * @param {string} one
 * @param {string} other
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(one, other, count, values) {
  const forms = current.messages.get(one);
  const translated = typeof forms === "object" && (forms[current.plurals.select(count)] ?? forms.other);
  return filled(translated || (count === 1 ? one : other), { count: number(count), ...values }).join("");
}

/**
 * A sentence whose values may be views, as children for `h`: th("{player} is next.", { player: h("bdi", null, name) }).
 * @param {string} english
 * @param {Record<string, Child>} [values]
 */
export function th(english, values = {}) {
  const translated = current.messages.get(english);
  return filled(typeof translated === "string" ? translated : english, values);
}

/**
 * @param {string} template
 * @param {Record<string, Child>} values
 * @returns {Child[]}
 */
function filled(template, values) {
  return template.split(PLACEHOLDER).map((part, index) => (index % 2 ? values[part] : part));
}

/**
 * "1,200", with `digits` after the point if that is given.
 * @param {number} value
 * @param {number} [digits]
 */
export function number(value, digits) {
  if (digits === undefined) return current.numbers.format(value);
  return value.toLocaleString(current.tag, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {number} amount */
export function money(amount) {
  return (amount < 0 ? "−" : "") + t("£{amount}", { amount: number(Math.abs(amount)) });
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return current.percentages.format(share);
}

/**
 * "a, b and c"
 * @param {string[]} items
 */
export function allOf(items) {
  return new Intl.ListFormat(current.tag).format(items);
}

/**
 * "a, b or c"
 * @param {string[]} items
 */
export function anyOf(items) {
  return new Intl.ListFormat(current.tag, { type: "disjunction" }).format(items);
}
