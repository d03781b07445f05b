// A card that explains an event such as rust, the first time that this browser meets one.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { button } from "../widgets.js";
import { firstUnknown } from "./firsts.js";
import { more, topicOf, withTerms } from "./terms.js";

const KEY = "wight.known";

/** @param {Table} table */
export function newsCard(table) {
  const { live, parts } = table;
  if (table.past || live.status !== "active" || !table.seating.here.length) return null;
  const known = localStorage.getItem(KEY)?.split(" ") ?? [];
  /** @type {Api["Entry"][]} */
  const line = table.history.lineTo(live.version);
  // What an import or a fork began with is no news.
  const played = line.filter(({ at, version }) => at > live.created_at && version > (live.forked_at ?? 0));
  const news = firstUnknown(played, ({ player }) => table.isHere(live.players.indexOf(player ?? "")), known);
  if (!news) return null;
  const topic = topicOf(parts, news.topic);
  /** @param {string[]} topics */
  const learn = (topics) => {
    localStorage.setItem(KEY, [...new Set([...known, ...topics])].join(" "));
    table.change();
  };
  const everything = parts.rulebook.flatMap(({ topics }) => topics.map(({ id }) => id));
  return h(
    "section.coach",
    { key: "news", "aria-label": t("What has just happened"), "aria-live": "polite" },
    h("h3", null, topic.title),
    h("p.do", null, news.event.text),
    h("p", null, withTerms(parts, topic.summary, [topic.id])),
    more(topic),
    h(
      "div.row.apart.chips",
      null,
      button(t("Got it"), () => learn([topic.id])),
      button(t("I know the game"), () => learn(everything), { class: "plain" }),
    ),
  );
}
