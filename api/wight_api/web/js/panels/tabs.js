import { h } from "../dom.js";
import { t } from "../language.js";
import { rulesPanel } from "../learn/rules.js";
import { reviewPanel } from "../review/review.js";
import { button, notice } from "../widgets.js";
import { chart } from "./chart.js";
import { companies } from "./companies.js";
import { forecast } from "./forecast.js";
import { gamePanel } from "./game.js";
import { orders } from "./orders.js";
import { seats } from "./seats.js";
import { supply } from "./supply.js";
import { zigzag } from "./zigzag.js";

function panels() {
  return {
    Companies: [t("Companies"), companies],
    Market: [t("Market"), zigzag],
    Supply: [t("Trains and tiles"), supply],
    Rules: [t("Rules"), rulesPanel],
    Chart: [t("Chart"), chart],
    Review: [t("Review"), reviewPanel],
    Forecast: [t("Forecast"), forecast],
    Orders: [t("Orders"), orders],
    Seats: [t("Seats"), seats],
    Game: [t("Game"), gamePanel],
  };
}

export function tabs(table) {
  const { tab } = table.view;
  const all = panels();
  const item = ([name, [title]]) => {
    const open = () => {
      table.arrange({ tab: name, opened: table.game.version });
      // The tabs are often at the very foot of the screen; the mark's scroll margin makes room for the panel.
      document.querySelector(".tabs-mark").scrollIntoView({ block: "nearest" });
    };
    return button(title, open, { role: "tab", "data-tab": name, "aria-selected": name === tab, tabindex: name === tab ? 0 : -1 });
  };
  const list = { role: "tablist", "aria-label": t("More about the game"), onkeydown: moveAlong };
  const [label, content] = all[tab];
  const panel = h("div", { key: tab, role: "tabpanel", "aria-label": label }, content(table), tabsNotice(table));
  return h("section.tabs", null, h("div.tabs-mark"), h("div", list, Object.entries(all).map(item)), panel);
}

/** A refusal of something that was asked for in the tab stands right under the part that asked. */
function tabsNotice(table) {
  const place = { key: "notice", style: { "grid-row": table.placed?.part + 2 } };
  return table.isNoticeInTab && notice(table.notice, () => table.change({ notice: null }), place);
}

function moveAlong(event) {
  const all = [...event.currentTarget.children];
  const at = all.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % all.length, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  all.at(to).focus();
  all.at(to).click();
}
