// What is wrong with a field, in the page's words and language rather than the browser's.

import { t } from "./language.js";

/** @param {Pick<HTMLInputElement, "type" | "min" | "max" | "step">} field */
export function complaint({ type, min: least, max: most, step }) {
  if (type === "url") return t("Enter an address that starts with https://.");
  if (type !== "number") return t("Fill this in first.");
  return Number(step) > 1
    ? t("Enter a number from {least} to {most}, in steps of {step}.", { least, most, step })
    : t("Enter a whole number from {least} to {most}.", { least, most });
}

export function wordComplaints() {
  /** @type {Set<HTMLInputElement>} */
  const marked = new Set();
  /** @param {Event} event */
  const mark = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.setCustomValidity(complaint(target));
    marked.add(target);
  };
  // A field counts as wrong for as long as it has a message, so that goes before the form is next sent.
  const clear = () => {
    for (const field of marked) field.setCustomValidity("");
    marked.clear();
  };
  addEventListener("invalid", mark, { capture: true });
  for (const type of ["click", "input", "keydown"]) addEventListener(type, clear, { capture: true });
}
