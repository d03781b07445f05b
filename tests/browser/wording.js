// Runs in the page: finds words that missed the catalogue, and words that are cut off.

const SPOKEN = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt"];
// The map breaks the names of its places into lines.
const NOT_WORDS = "script, style, noscript, kbd, code, [translate=no], [data-names]";
const SLACK = 1.5; // in pixels

/** @param {Node} root */
function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text & { parentElement: Element }} */ (walker.currentNode));
  return nodes.filter((node) => node.data.trim() && !node.parentElement.closest(NOT_WORDS));
}

/** The values of `content` in the style sheets. */
function drawnByStyles() {
  /** @type {(rule: any) => string[]} */
  const contents = (rule) => [rule.style?.content ?? "", ...[...(rule.cssRules ?? [])].flatMap(contents)];
  return [...document.styleSheets].flatMap(contents).join(" ");
}

/** All that the page shows or reads out, hidden or not. */
function everything() {
  const styles = drawnByStyles();
  const attributes = [...SPOKEN, ...[...styles.matchAll(/attr\(([\w-]+)\)/g)].map(([, name]) => name)];
  // These have a name cut short.
  const worded = attributes.filter((name) => !name.startsWith("data-brief"));
  return [
    document.title,
    ...(styles.match(/"[^"]*"/g) ?? []),
    ...textNodes(document.body).map((node) => node.data),
    ...worded.flatMap((name) => [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name) ?? "")),
  ];
}

/** The words that `Intl` writes for lists, dates and lengths of time. */
function wordsOfIntl() {
  const dates = Array.from({ length: 366 }, (_, day) =>
    new Date(2024, 0, day).toLocaleDateString("en", { weekday: "short", month: "short" }),
  );
  const units = ["day", "hour", "minute", "second"].flatMap((unit) => [unit, `${unit}s`]);
  return [...dates.flatMap((each) => each.split(" ")), ...units, "ago", "and", "or", "AM", "PM"];
}

/**
 * In the pseudo-language, every letter of a sentence has an accent. So plain letters must be part of a name.
 * @param {string[]} names Besides those in `<bdi>`, where the page puts what people have typed.
 */
export function untranslated(names) {
  const typed = [...document.querySelectorAll("bdi")].flatMap((each) => each.textContent?.split(/, | and /) ?? []);
  const known = [...new Set([...names, ...typed, ...wordsOfIntl()])].filter((each) => /[A-Za-z]/.test(each));
  const escaped = known.sort((a, b) => b.length - a.length).map((each) => each.replace(/[^\w\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`));
  const allowed = new RegExp(`https?://\\S*|(?<![A-Za-z])(${escaped.join("|")})(?![A-Za-z])`, "gu");
  return [...new Set(everything())].filter((text) => /[A-Za-z]{2}/.test(text.replace(allowed, "")));
}

/** Words that leave the screen, their button or a box that hides them, and that no scrolling brings back. */
export function cutOff() {
  const found = textNodes(document.body).filter(isCutOff).map((node) => node.data);
  const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("select, input[placeholder]")]);
  const isTooWide = document.documentElement.scrollWidth > document.documentElement.clientWidth + SLACK;
  return [...new Set([...found, ...fields.flatMap(tooLongFor), ...(isTooWide ? ["(the page scrolls sideways)"] : [])])];
}

/** @param {Text & { parentElement: Element }} node */
function isCutOff(node) {
  const { parentElement: element } = node;
  if (!element.checkVisibility() || element.closest(".unseen, option, bdi, .board > :not(.legend)")) return false;
  const range = document.createRange();
  range.selectNodeContents(node);
  const text = range.getBoundingClientRect();
  const leaves = (/** @type {number} */ left, /** @type {number} */ right) =>
    text.width > 0 && (text.left < left - SLACK || text.right > right + SLACK);
  for (let box = /** @type {Element | null} */ (element); box; box = box.parentElement) {
    const { overflowX } = getComputedStyle(box);
    const { left, right } = box.getBoundingClientRect();
    // A box that is meant to scroll downwards counts as scrolling sideways too, but nobody would try that.
    if (box.matches(".grid, .tiles, .viewport") && overflowX === "auto") return false;
    if ((overflowX !== "visible" || box.matches("button, .button, .card, li")) && leaves(left, right)) return true;
  }
  return leaves(0, document.documentElement.clientWidth);
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function tooLongFor(field) {
  const isList = field instanceof HTMLSelectElement;
  const text = (isList ? field.selectedOptions[0]?.text : !field.value && field.placeholder) || "";
  const { font, paddingLeft, paddingRight } = getComputedStyle(field);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  pen.font = font || `${getComputedStyle(field).fontSize} ${getComputedStyle(field).fontFamily}`;
  const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - (isList ? 14 : 0);
  return field.checkVisibility() && pen.measureText(text).width > room + SLACK ? [text] : [];
}
