// Where the player is looking, so that a message can be put there.

/** @type {Element | null} */
let used = null;

/**
 * Notes which control was used last. An answer to a question counts for the control that raised it.
 * @param {Event} event
 */
export function noteUse({ target }) {
  if (target instanceof Element && !target.closest("dialog")) used = target;
}

/** Which part of the open tab has that control, counted from 0; or -1. */
export function partOfTabInUse() {
  const parts = document.querySelectorAll("[role=tabpanel] > :not(.notice)");
  return [...parts].findIndex((part) => part.contains(used));
}

/**
 * Draws, and scrolls to a message that was not there before.
 * @param {() => void} draw
 */
export function revealingNews(draw) {
  const notices = () => [...document.querySelectorAll(".notice")];
  const before = notices();
  draw();
  notices()
    .find((each) => !before.includes(each))
    ?.scrollIntoView({ block: "nearest" });
}

/**
 * Draws, and keeps a chart that is in use where it was. A click on a curve changes the position above it, and with that
 * its height, which not every browser makes up for.
 * @param {() => void} draw
 */
export function keepingChartStill(draw) {
  const chart = document.activeElement?.closest(".chart");
  const top = chart?.getBoundingClientRect().top ?? 0;
  draw();
  if (chart?.isConnected) scrollBy(0, chart.getBoundingClientRect().top - top);
}
