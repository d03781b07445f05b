// Marks what scrolls and has more to show, as phones draw no scroll bars. The style sheets draw the signs.

const SCROLLERS = ".grid, .turn .tiles, .turn .body";
const SLACK = 4; // in pixels

export function markOverflow() {
  document.querySelectorAll(SCROLLERS).forEach(mark);
}

/** @param {Element} box */
function mark(box) {
  const hidden = {
    left: box.scrollLeft,
    right: box.scrollWidth - box.clientWidth - box.scrollLeft,
    below: box.scrollHeight - box.clientHeight - box.scrollTop,
  };
  for (const [side, pixels] of Object.entries(hidden)) box.toggleAttribute(`data-more-${side}`, pixels > SLACK);
}

addEventListener("resize", markOverflow);
addEventListener("toggle", markOverflow, { capture: true });
addEventListener("scroll", ({ target }) => target instanceof Element && target.matches(SCROLLERS) && mark(target), {
  capture: true,
});
