// Choosing the rules of a new game: a preset, options, house rules and a deadline.

/** @import { Api, Home } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { deadlineInWords, duration, whenLate } from "../times.js";
import { button, checkbox, select } from "../widgets.js";

const DEADLINES = [120, 600, 3600, 43200, 86400, 259200, 604800];
const RATED_SECONDS = 259200;

/** @param {Home} home */
export function ruleFields(home) {
  const { presets, options } = home.parts;
  const chosen = Object.values(presets).find(
    (each) => each.options.toSorted().join() === [...home.options].sort().join(),
  );
  /** @param {Api["Preset"]} each */
  const preset = (each) =>
    button(each.title, () => home.change({ options: new Set(each.options) }), { "aria-pressed": each === chosen });
  const changed = Object.keys(home.houseRules).length;
  return [
    h("div.row.choices", { role: "group", "aria-label": t("Rules") }, Object.values(presets).map(preset)),
    h("small", null, chosen?.description ?? t("Your own choice of optional rules.")),
    h(
      "details",
      null,
      h("summary", null, t("Optional rules"), home.options.size > 0 && ` (${home.options.size})`),
      Object.keys(options).map((name) => option(home, name)),
    ),
    home.opening?.rated
      ? ratedDeadlineField(home)
      : [
          h("details", null, h("summary", null, t("House rules"), changed > 0 && ` (${changed})`), houseRules(home)),
          deadlineFields(home.deadline, (deadline) => home.change({ deadline })),
          checkbox(t("Allow advice during the game"), home.advice, (/** @type {boolean} */ advice) => home.change({ advice })),
        ],
  ];
}

/**
 * @param {Home} home
 * @returns {Api["Deadline"]}
 */
function ratedDeadline(home) {
  return { seconds: home.deadline?.seconds ?? RATED_SECONDS, then: "resign" };
}

/** @param {Home} home */
function ratedDeadlineField(home) {
  const deadline = ratedDeadline(home);
  const choices = DEADLINES.map((seconds) => [seconds, deadlineInWords({ ...deadline, seconds })]);
  /** @param {string} seconds */
  const choose = (seconds) => home.change({ deadline: { ...deadline, seconds: Number(seconds) } });
  return select(choices, deadline.seconds, choose, { "aria-label": t("Deadline") });
}

/**
 * @param {Home} home
 * @param {string} name
 */
function option(home, name) {
  const { option_details: details, options } = home.parts;
  const including = [...home.options].find((other) => details[other].includes.includes(name));
  const onchange = () => {
    if (!home.options.delete(name)) home.options.add(name);
    home.change();
  };
  const box = h("input", {
    type: "checkbox",
    checked: Boolean(including) || home.options.has(name),
    disabled: Boolean(including),
    onchange,
  });
  const note = including ? t("Part of “{option}”.", { option: details[including].title }) : options[name];
  return h("label.check", null, box, h("span", null, details[name].title, h("small", null, note)));
}

/** @param {Home} home */
function keysThatMatter({ parts, size }) {
  return parts.house_rule_keys.filter(({ players }) => players === null || players === size);
}

/** @param {Home} home */
function houseRules(home) {
  /** @param {Api["HouseRuleKey"]} key */
  const field = ({ path, group, title, printed, min, max }) => {
    const name = path.join(".");
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => {
      if (target.value) home.houseRules[name] = target.value;
      else delete home.houseRules[name];
      home.change();
    };
    // A field that the browser finds wrong must be in sight for it to say so.
    /** @param {{ target: HTMLInputElement }} event */
    const oninvalid = ({ target }) => target.closest("details")?.setAttribute("open", "");
    const props = { type: "number", min, max, placeholder: printed, value: home.houseRules[name], oninput, oninvalid };
    return h(
      "label",
      { key: name },
      h("small", null, title),
      h("input", { ...props, "aria-label": `${group}: ${title}` }),
    );
  };
  const groups = Map.groupBy(keysThatMatter(home), ({ group }) => group);
  return [
    h("small", null, t("A field that you leave empty keeps the printed number.")),
    h(
      "div.house-rules",
      null,
      [...groups].map(([group, keys]) => h("fieldset", null, h("legend", null, group), keys.map(field))),
    ),
  ];
}

/**
 * The rules as a request for a game or a lobby names them.
 * @param {Home} home
 */
export function chosenRules(home) {
  /** @type {Record<string, any>} */
  const rules = {};
  for (const { path } of keysThatMatter(home)) {
    const value = home.houseRules[path.join(".")];
    if (value)
      path.reduce((inner, key, depth) => (inner[key] ??= depth === path.length - 1 ? Number(value) : {}), rules);
  }
  const terms = home.opening?.rated
    ? { deadline: ratedDeadline(home) }
    : { house_rules: rules, deadline: home.deadline, advice: home.advice };
  return { name: home.name.trim() || null, options: [...home.options], ...terms };
}

/**
 * @param {Api["Deadline"] | null} deadline
 * @param {(deadline: Api["Deadline"] | null) => void} onchange
 */
export function deadlineFields(deadline, onchange) {
  const times = [...new Set([...DEADLINES, deadline?.seconds ?? DEADLINES[0]])].sort((a, b) => a - b);
  const timed = times.map((seconds) => [seconds, t("{time} a move", { time: duration(seconds) })]);
  const choices = [["", t("No deadline")], ...timed];
  /** @param {string} seconds */
  const setTime = (seconds) => onchange(seconds ? { then: "remind", ...deadline, seconds: Number(seconds) } : null);
  /** @param {Api["Deadline"]["then"]} then */
  const setThen = (then) => deadline && onchange({ seconds: deadline.seconds, then });
  return h(
    "div.row",
    null,
    select(choices, deadline?.seconds ?? "", setTime, { "aria-label": t("Deadline") }),
    deadline && select(Object.entries(whenLate()), deadline.then, setThen, { "aria-label": t("When it passes") }),
  );
}

/**
 * A title and a text for each option and house rule of a game or a lobby.
 * @param {Api["Catalogue"]} parts
 * @param {{ options: string[], house_rules: object }} game
 */
export function rulesInWords(parts, { options, house_rules: rules }) {
  const changes = parts.house_rule_keys.flatMap(({ path, group, title, printed }) => {
    const value = path.reduce((/** @type {any} */ inner, key) => inner?.[key], rules);
    return value === undefined ? [] : [[`${group}, ${title}`, t("{value} instead of {printed}", { value, printed })]];
  });
  return [...options.map((name) => [parts.option_details[name].title, parts.options[name]]), ...changes];
}
