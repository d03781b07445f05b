// Keyboard shortcuts, and the second presses that nobody meant.

const TYPING = "textarea, input:not([type=range], [type=checkbox], [type=radio])";

/**
 * A key as `aria-keyshortcuts` names it. A Mac's Command counts as Control.
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey">} event
 */
export function shortcutOf({ key, ctrlKey, metaKey, shiftKey }) {
  return [(ctrlKey || metaKey) && "Control", shiftKey && "Shift", key].filter(Boolean).join("+");
}

/**
 * Whether something on the page has a use of its own for a key.
 * @param {Element} target
 * @param {string} shortcut
 */
function isTaken(target, shortcut) {
  if (target.closest(TYPING) || document.querySelector("dialog:modal")) return true;
  if (shortcut === "Escape" && document.querySelector(":popover-open")) return true;
  return Boolean(target.closest("select")) && !shortcut.startsWith("Control+");
}

/**
 * A control declares its own shortcuts, and so has them only while it is on the page.
 * @param {KeyboardEvent} event
 */
function pressShortcut(event) {
  const shortcut = shortcutOf(event);
  if (event.altKey || event.repeat || isTaken(/** @type {Element} */ (event.target), shortcut)) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(shortcut)}" i]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.click();
}

/**
 * The second half of a double click, or an Enter key that is held down, would make a move in the next position.
 * @param {MouseEvent | KeyboardEvent} event
 */
function dropEcho(event) {
  const isEcho = event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : event.detail === 2;
  if (!isEcho || !(/** @type {Element} */ (event.target).closest("[data-command]"))) return;
  event.preventDefault();
  event.stopPropagation();
}

export function listenToKeys() {
  addEventListener("click", dropEcho, { capture: true });
  addEventListener("keydown", dropEcho, { capture: true });
  addEventListener("keydown", pressShortcut);
}
