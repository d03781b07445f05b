// Runs in the page, for legibility.py.

const CONTROLS = "button, a[href], input:not([type=hidden]), select, textarea, summary";
const TEXT = 4.5;
const FOCUS_RING = 3;

/** Marks one visible control of each look as `data-sample`. */
export function chooseSamples() {
  const looks = new Set();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const states = ["type", "class", "disabled", "aria-disabled", "aria-pressed", "aria-selected"];
    const look = JSON.stringify([
      control.localName,
      states.map((name) => control.getAttribute(name)),
      groundOf(control.parentElement),
      writers(control).map((each) => getComputedStyle(each).color),
    ]);
    const isSample = control.checkVisibility() && !looks.has(look);
    if (isSample) looks.add(look);
    control.toggleAttribute("data-sample", isSample);
  }
}

/**
 * A line for each sample that is too faint as it now stands.
 * @param {boolean} focused
 */
export function faults(focused) {
  return [...document.querySelectorAll("[data-sample]")].flatMap((control) => {
    const name = `<${control.localName} class="${control.className}"> ${control.textContent.slice(0, 30)}`;
    const lines = writers(control)
      .map((each) => contrast(each, getComputedStyle(each).color, groundOf(each)))
      .filter((ratio) => ratio < TEXT)
      .map((ratio) => `${name}: its text has ${ratio.toFixed(2)}`);
    const { outlineColor, outlineStyle } = getComputedStyle(control);
    const ring = outlineStyle === "none" ? 1 : contrast(control, outlineColor, groundOf(control.parentElement));
    return focused && ring < FOCUS_RING ? [...lines, `${name}: its focus ring has ${ring.toFixed(2)}`] : lines;
  });
}

/**
 * The elements of a control that show text.
 * @param {Element} control
 */
function writers(control) {
  const hasText = (/** @type {Element} */ each) =>
    [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [control, ...control.querySelectorAll(":not(svg *, option)")].filter(
    (each) => hasText(each) || each.matches("select, textarea, input:not([type=checkbox], [type=radio], [type=range])"),
  );
}

/**
 * @param {Element | null} element
 * @returns {number[]}
 */
function groundOf(element) {
  if (!element) return [255, 255, 255];
  return over(getComputedStyle(element).backgroundColor, groundOf(element.parentElement));
}

/**
 * @param {string} colour
 * @param {number[]} ground
 */
function over(colour, ground, opacity = 1) {
  if (!colour.startsWith("rgb")) throw new Error(`The contrast check cannot read the colour ${colour}.`);
  const channels = (colour.match(/[\d.]+/g) ?? []).map(Number);
  const alpha = (channels[3] ?? 1) * opacity;
  return ground.map((below, index) => channels[index] * alpha + below * (1 - alpha));
}

/**
 * The ratio of WCAG 2.
 * @param {Element} element
 * @param {string} colour
 * @param {number[]} ground
 */
function contrast(element, colour, ground) {
  let opacity = 1;
  for (let each = /** @type {Element | null} */ (element); each; each = each.parentElement) {
    opacity *= Number(getComputedStyle(each).opacity);
  }
  const [darker, lighter] = [over(colour, ground, opacity), ground].map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** @param {number[]} colour */
function luminance(colour) {
  const [red, green, blue] = colour
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
