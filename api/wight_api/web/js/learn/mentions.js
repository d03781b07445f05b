// Finds the game's terms in a sentence, so that they explain themselves there too.

/** @import { Api } from "../types.js" */
import { t } from "../language.js";

/** @type {() => Partial<Record<Api["TopicId"], string>>} */
const spellings = () => ({
  // Translators: in this file, a list has every form in which other sentences name one term of the game.
  corporation: t("corporation, corporations"),
  private: t("private, privates"),
  share: t("share, shares"),
  price: t("share price, share prices"),
  par: t("par, par price"),
  president: t("president, presidents, presidency"),
  float: t("float, floats, floated, unfloated"),
  ipo: t("IPO, initial public offering"),
  layer: t("layer, layers"),
  stock_round: t("stock round, stock rounds"),
  operating_round: t("operating round, operating rounds"),
  treasury: t("treasury, treasuries"),
  token: t("token, tokens"),
  stops: t("stop, stops, halt, halts"),
  subsidy: t("subsidy, subsidies"),
  dividend: t("dividend, dividends, withhold, withholds"),
  phase: t("phase, phases"),
  rust: t("rust, rusts"),
  insolvency: t("insolvent, insolvency"),
  receivership: t("receivership, receiver"),
  bankruptcy: t("bankrupt, bankruptcy"),
  bank: t("bank breaks, bank has broken"),
  southern_railway: t("Southern Railway"),
  nationalisation: t("nationalisation, nationalised"),
});

/**
 * The text in pieces. The first mention of each topic that is not `known` is a piece of its own.
 * @param {string} text
 * @param {string[]} known
 * @returns {{ words: string, topic?: Api["TopicId"] }[]}
 */
export function mentions(text, known = []) {
  const lists = /** @type {[Api["TopicId"], string][]} */ (Object.entries(spellings()));
  const topics = new Map(lists.flatMap(([id, list]) => list.split(",").map((form) => [form.trim().toLowerCase(), id])));
  const forms = [...topics.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const escaped = forms.map((form) => form.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const form = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|")})(?![\\p{L}\\p{N}'’])`, "iu");
  const seen = new Set(known);
  return text.split(form).map((words, index) => {
    const topic = index % 2 ? topics.get(words.toLowerCase()) : undefined;
    if (!topic || seen.has(topic)) return { words };
    seen.add(topic);
    return { words, topic };
  });
}
