// Views are plain data, and `render` makes the page match them. It changes only what differs, so focus, scrolling
// and half-typed numbers survive other players' moves. Strings only ever become text nodes or attribute values.

const SVG = "http://www.w3.org/2000/svg";
const shown = new WeakMap();

/** A view of an element. `tag` may carry classes, as in "button.primary". Children may be nested lists or empty. */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const { key, ...rest } = props ?? {};
  rest.class = [...classes, rest.class].filter(Boolean).join(" ") || null;
  return { name, key, props: rest, children: children.flat(Infinity) };
}

/** The view of an SVG document. `adapt` may change each element's view, innermost first. */
export function fromSvg(text, adapt = (view) => view) {
  const convert = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.textContent;
    const props = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
    return adapt(h(node.localName, props, [...node.childNodes].map(convert)), node);
  };
  return convert(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

export function render(parent, ...views) {
  const spare = new Map([...parent.childNodes].map((node) => [shown.get(node)?.identity ?? node, node]));
  const wanted = views.flat(Infinity).flatMap((view, index) => {
    if (view === null || view === undefined || view === false || view === "") return [];
    const identity = `${view.name} ${view.key === undefined ? index : `key ${view.key}`}`;
    const node = spare.get(identity) ?? create(parent, view);
    spare.delete(identity);
    update(node, view, shown.get(node)?.view);
    shown.set(node, { identity, view });
    return [node];
  });
  spare.forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function create(parent, view) {
  if (!view.name) return document.createTextNode("");
  const isSvg = view.name === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.name) : document.createElement(view.name);
}

function update(node, view, before) {
  if (view === before) return;
  if (!view.name) {
    node.data = view;
    return;
  }
  render(node, view.children);
  for (const name of Object.keys({ ...before?.props, ...view.props })) {
    const value = view.props[name];
    if (name === "checked" || value !== before?.props[name]) set(node, name, value);
  }
}

function set(node, name, value) {
  if (name.startsWith("on") || name === "checked") node[name] = value;
  else if (name === "value") node.value = value ?? "";
  // Through the object model: the content security policy forbids the style attribute.
  else if (name === "style") Object.entries(value ?? {}).forEach((entry) => node.style.setProperty(...entry));
  else if (value === null || value === undefined) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) node.toggleAttribute(name, value);
  else node.setAttribute(name, value);
}
