// What stands around every screen: the choice of language, and the credits.

/** @import { Api } from "./types.js" */
import { ask } from "./account.js";
import { h, render } from "./dom.js";
import { language, locale, t, th, useLanguage } from "./language.js";
import { select } from "./widgets.js";

// Not under "wight.", which signing out forgets.
const CHOSEN = "wight-language";

/**
 * The first of `wanted` that is spoken, as it is or without its region. English is always spoken.
 * @param {readonly string[]} wanted
 * @param {string[]} spoken
 */
export function bestLanguage(wanted, spoken) {
  const find = (/** @type {string} */ tag) => spoken.find((code) => code.toLowerCase() === tag.toLowerCase());
  return wanted.map((tag) => find(tag) ?? find(tag.split("-")[0])).find(Boolean) ?? "en";
}

/**
 * Takes up the language that was chosen here, or else the browser's. If the server is away, the page stays as it is.
 * @param {() => void} onSwitch Called when the player has chosen another, and it is in use.
 */
export async function setUpLanguage(onSwitch) {
  /** @type {Api["Languages"]} */
  const { languages } = await ask("GET", "languages").catch(() => ({ languages: [] }));
  const spoken = languages.map(({ code }) => code);
  /** @param {string} code */
  const speak = async (code) => {
    /** @type {Pick<Api["PageMessages"], "messages"> | null} */
    const catalogue = code === "en" ? { messages: {} } : await ask("GET", `languages/${code}`).catch(() => null);
    if (catalogue) useLanguage(code, catalogue.messages);
    drawFrame(languages, choose);
  };
  /** @param {string} code */
  const choose = async (code) => {
    localStorage.setItem(CHOSEN, code);
    await speak(code);
    onSwitch();
  };
  await speak(bestLanguage([localStorage.getItem(CHOSEN) ?? "", ...navigator.languages], spoken));
}

/**
 * @param {Api["Language"][]} languages
 * @param {(code: string) => void} choose
 */
function drawFrame(languages, choose) {
  document.documentElement.lang = locale();
  const choices = languages.map(({ code, name }) => [code, name]);
  const credits = {
    title: h("cite", { lang: "en", translate: "no" }, "1860: Railways on the Isle of Wight"),
    site: h("a", { href: "https://18xx.games", rel: "noreferrer" }, "18xx.games"),
  };
  render(
    document.querySelector("footer"),
    choices.length > 1 && h("p.languages.chips", null, select(choices, language(), choose, { "aria-label": t("Language") })),
    h(
      "p",
      null,
      th("{title} is a game by Mike Hutton. wight is unofficial, and takes {site} as its reference.", credits),
      " ",
      h("a", { href: "docs" }, "API"),
    ),
  );
}
