// Small views that several parts of the page share.

import { h } from "./dom.js";
import { t } from "./language.js";

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** A form that hands its fields, by name, to `onsubmit`. */
export function form(props, onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h("form", { ...props, onsubmit: submit }, children);
}

/** A drop-down list of [value, label] pairs. */
export function select(choices, value, onchange, props = {}) {
  const options = choices.map(([each, label]) => h("option", { value: each }, label));
  return h("select", { ...props, value, onchange: (event) => onchange(event.target.value) }, options);
}

export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked) });
  return h("label.check", null, box, h("span", null, label));
}

/**
 * A table whose rows each start with a heading. It scrolls sideways when the screen is too narrow. Each of `headings`
 * is a view, or one of `playerColumns`.
 */
export function grid(caption, headings, rows) {
  const columns = headings.map((each) => (each?.heading ? each : { heading: each }));
  const marked = (index) => ({ "data-yours": Boolean(columns[index]?.isYours) });
  const row = ({ cells: [first, ...rest], ...props }) =>
    h(
      "tr",
      props,
      h("th", { scope: "row" }, first),
      rest.map((cell, index) => h("td", marked(index + 1), cell)),
    );
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      columns.map(({ heading, props }, index) => h("th", { scope: "col", ...props, ...marked(index) }, heading)),
    ),
  );
  const table = h("table", null, head, h("tbody", null, rows.map(row)));
  return h("div.grid", { role: "region", "aria-label": caption, "data-more": t("More columns"), tabindex: 0 }, table);
}

export function section(title, ...children) {
  return h("section", { key: title }, h("h3", null, title), children);
}

export function badge(parts, id) {
  const { name, colour, ink } = parts.corporations[id];
  return h("abbr.badge", { title: name, style: { background: colour, color: ink } }, id);
}

export function trainList(trains) {
  return trains.length ? trains.map((train) => h("span.train", null, train)) : h("span.quiet", null, t("no train"));
}

/** A message that screen readers announce. */
export function notice(message, dismiss, props) {
  const close = dismiss && button("×", dismiss, { class: "plain", "aria-label": t("Dismiss") });
  return message && h("div.notice", { role: "alert", ...props }, h("div", null, message), close);
}

/** A link to hand on. It is shown too, as the clipboard is closed to pages not served over HTTPS. */
export function linkToCopy(label, link) {
  const copy = async ({ currentTarget }) => {
    currentTarget.previousSibling.select();
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) currentTarget.classList.add("done");
  };
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": label,
    onfocus: (event) => event.target.select(),
  });
  return h("div.row.link", { key: link }, field, button(t("Copy"), copy, { "aria-label": t("Copy: {link}", { link: label }) }));
}
