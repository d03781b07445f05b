import { h } from "../dom.js";
import { reviewPanel } from "../review/review.js";
import { button } from "../widgets.js";
import { chart } from "./chart.js";
import { companies } from "./companies.js";
import { forecast } from "./forecast.js";
import { gamePanel } from "./game.js";
import { orders } from "./orders.js";
import { seats } from "./seats.js";
import { supply } from "./supply.js";
import { zigzag } from "./zigzag.js";

const PANELS = {
  Companies: companies,
  Market: zigzag,
  "Trains and tiles": supply,
  Chart: chart,
  Review: reviewPanel,
  Forecast: forecast,
  Orders: orders,
  Seats: seats,
  Game: gamePanel,
};

export function tabs(table) {
  const { tab } = table.view;
  const item = (name) => {
    const open = () => {
      table.arrange({ tab: name, opened: table.game.version });
      // The tabs are often at the very foot of the screen; the mark's scroll margin makes room for the panel.
      document.querySelector(".tabs-mark").scrollIntoView({ block: "nearest" });
    };
    return button(name, open, { role: "tab", "aria-selected": name === tab, tabindex: name === tab ? 0 : -1 });
  };
  const list = { role: "tablist", "aria-label": "More about the game", onkeydown: moveAlong };
  const panel = h("div", { key: tab, role: "tabpanel", "aria-label": tab }, PANELS[tab](table));
  return h("section.tabs", null, h("div.tabs-mark"), h("div", list, Object.keys(PANELS).map(item)), panel);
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
