// A stop is smaller than a fingertip, so a tap beside one counts for the nearest.

const REACH = 32; // in pixels

/** @param {MouseEvent & {currentTarget: Element, target: Element}} event */
export function tapNearest({ currentTarget, target, clientX, clientY }) {
  if (target.closest(".target")) return;
  const [nearest] = [...currentTarget.querySelectorAll(".target circle")]
    .map((ring) => {
      const { x, y, width, height } = ring.getBoundingClientRect();
      return { ring, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
    })
    .filter(({ distance }) => distance <= REACH)
    .sort((a, b) => a.distance - b.distance);
  nearest?.ring.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}
