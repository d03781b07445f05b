// A term of the game, which explains itself where it stands. The words are the server's, from `rulebook`.

/** @import { Api, Child } from "../types.js" */
import { h, render } from "../dom.js";
import { t } from "../language.js";
import { button } from "../widgets.js";
import { mentions } from "./mentions.js";

const ID = "meaning";
const MARGIN = 8;
/** The props of a term that Tab skips on its way to a move. The arrow keys lead there from any other term. */
export const AMONG_CONTROLS = { tabindex: -1 };
/** @type {HTMLElement | null} */
let explained = null;

/**
 * @param {Api["Catalogue"]} parts
 * @param {Api["TopicId"]} id
 */
export function topicOf(parts, id) {
  const topic = parts.rulebook.flatMap(({ topics }) => topics).find((each) => each.id === id);
  return /** @type {Api["Topic"]} */ (topic);
}

/**
 * Words that open a topic.
 * @param {Api["Catalogue"]} parts
 * @param {Api["TopicId"]} id
 * @param {Child} label
 * @param {object} [props]
 */
export function term(parts, id, label, props) {
  const topic = topicOf(parts, id);
  /** @param {Event} event */
  const toggle = (event) => {
    event.preventDefault();
    const source = /** @type {HTMLElement} */ (event.currentTarget);
    if (source === explained && popover().matches(":popover-open")) popover().hidePopover();
    else explain(parts, topic, explained && popover().contains(source) ? explained : source);
  };
  const always = { type: "button", title: topic.summary, popovertarget: ID, "aria-haspopup": "dialog" };
  return h("button.term", { ...always, onclick: toggle, onkeydown: moveAlong, ...props }, label);
}

/**
 * A sentence in which the game's terms explain themselves.
 * @param {Api["Catalogue"]} parts
 * @param {string} text
 * @param {string[]} [known] The topics to leave plain.
 * @param {object} [props]
 */
export function withTerms(parts, text, known = [], props = AMONG_CONTROLS) {
  return mentions(text, known).map(({ words, topic }) => (topic ? term(parts, topic, words, props) : words));
}

/**
 * A question mark, for a topic that no word on the page names.
 * @param {Api["Catalogue"]} parts
 * @param {Api["TopicId"]} id
 * @param {object} [props]
 */
export function questionMark(parts, id, props) {
  return term(parts, id, "?", { class: "mark", "aria-label": t("Explain this"), ...props });
}

/**
 * A topic's further paragraphs, folded away.
 * @param {Api["Topic"]} topic
 */
export function more({ id, details }) {
  const paragraphs = details.map((text) => h("p", null, text));
  return paragraphs.length > 0 && h("details.more", { key: id }, h("summary", null, t("More")), paragraphs);
}

/** It lies outside the page's view, so that it stays while others move. */
function popover() {
  const found = document.getElementById(ID);
  if (found) return found;
  const made = Object.assign(document.createElement("div"), { id: ID, popover: "auto", role: "dialog", tabIndex: -1 });
  made.setAttribute("aria-labelledby", `${ID}-title`);
  made.addEventListener("keydown", moveAlong);
  addEventListener("hashchange", () => made.hidePopover());
  return document.body.appendChild(made);
}

/**
 * @param {Api["Catalogue"]} parts
 * @param {Api["Topic"]} topic
 * @param {HTMLElement} source
 */
function explain(parts, topic, source) {
  const box = popover();
  const close = button("×", () => box.hidePopover(), { class: "plain", "aria-label": t("Close") });
  render(
    box,
    h("div.row.apart", null, h("h3", { id: `${ID}-title` }, topic.title), close),
    h("p", null, withTerms(parts, topic.summary, [topic.id], { onkeydown: null })),
    more(topic),
    h("small.keys", null, t("The arrow keys ← and → lead to the other terms.")),
  );
  explained = source;
  // Shown anew, it gives the focus back to this term when it closes.
  box.hidePopover();
  source.focus();
  box.showPopover();
  place(box, source.getBoundingClientRect());
  box.focus();
}

/**
 * Below the term or above it, wherever there is more room.
 * @param {HTMLElement} box
 * @param {DOMRect} beside
 */
function place(box, { left, top, bottom }) {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const isBelow = height - bottom >= top;
  Object.assign(box.style, {
    left: `${Math.max(MARGIN, Math.min(left, width - box.offsetWidth - MARGIN))}px`,
    top: isBelow ? `${bottom + MARGIN}px` : "auto",
    bottom: isBelow ? "auto" : `${height - top + MARGIN}px`,
    maxHeight: `${(isBelow ? height - bottom : top) - 2 * MARGIN}px`,
  });
}

/** @param {KeyboardEvent} event */
function moveAlong(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const isOpen = event.currentTarget === popover();
  const terms = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".term")]);
  const inSight = terms.filter((each) => each.checkVisibility() && !popover().contains(each));
  const at = inSight.findIndex((each) => each === (isOpen ? explained : event.currentTarget));
  const next = inSight.at((at + step) % inSight.length);
  if (isOpen) next?.click();
  else next?.focus();
}
