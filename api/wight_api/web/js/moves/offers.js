// Controls for the offers in `legal`. Each offer comes with a hint: its words, and what it costs.

import { h } from "../dom.js";
import { money, t } from "../language.js";
import { isSuggested } from "../learn/guide.js";
import { button, form, select } from "../widgets.js";
import { effectsOf } from "./effects.js";

/** The offers to be answered at this screen, each as {offer, text, cost}. */
export function offersOf(table) {
  return table.isOurTurn ? table.live.legal.map((offer, index) => hinted(offer, table.live.hints[index])) : [];
}

/** The offers that have all these fields. */
export function matching(offers, fields) {
  return offers.filter(({ offer }) => Object.entries(fields).every(([name, value]) => offer[name] === value));
}

export function moveButton(table, label, command, props = {}) {
  const press = button(label, () => table.send(command), { ...marks(table, command), ...props });
  return [press, !props.disabled && effectsOf(table, command)];
}

/** A button for an offer, or a small form if the offer has a range to choose from. */
export function control(table, { offer, text }, label = text, props = {}) {
  const [name, range] = Object.entries(offer).find(([, value]) => value?.min !== undefined) ?? [];
  const key = JSON.stringify(offer);
  if (!range) return moveButton(table, label, offer, { key, title: label === text ? null : text, ...props });
  const { min, max, step } = range;
  const limits = { least: money(min), most: money(max) };
  return form(
    { key, class: "row amount", "aria-label": text },
    (fields) => table.send({ ...offer, [name]: Number(fields[name]) }),
    h(
      "label",
      null,
      "£",
      h("input", { type: "number", name, min, max, step, value: min, required: true, "aria-label": text }),
    ),
    h("button", { ...marks(table, offer), ...props }, label),
    h("small", null, min === max ? t("{least} only", limits) : t("{least} to {most}", limits)),
    effectsOf(table, offer),
  );
}

/** One of several offers that differ in one figure: a list to choose from, and a button. */
export function chooser(table, offers, { field, name, option, label }) {
  if (offers.length < 2) return offers.map((each) => control(table, each, label(each)));
  const sorted = offers.toSorted((a, b) => a.offer[field] - b.offer[field]);
  const index = table.draft[name] ?? 0;
  const choices = sorted.map((each, at) => [at, option(each)]);
  const list = select(choices, index, (at) => table.sketch({ [name]: Number(at) }), { "aria-label": name });
  const [press, effects] = control(table, sorted[index], label(sorted[index]), { key: "chosen" });
  return [h("span.joined", null, list, press), effects];
}

function marks(table, command) {
  return { "data-command": command.type, "data-suggested": isSuggested(table, command) };
}

function hinted(offer, hint) {
  return { offer, ...hint, text: hint.label };
}
