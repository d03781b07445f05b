// The home page's card about the person: their name and their devices.

/** @import { Home, Person } from "../types.js" */
import { ask, claim, codeOf, me, pageLink, signIn, signOut } from "../account.js";
import { h } from "../dom.js";
import { qrCode } from "../share.js";
import { button, form, linkToCopy } from "../widgets.js";
import { turnNotices } from "./alerts.js";

/**
 * Signs this browser in with the token of a link.
 * @param {Home} home
 * @param {string} token
 */
export async function signInBy(home, token) {
  history.replaceState(null, "", location.pathname);
  const person = await home.call("GET", "me", { token }).catch((error) => {
    throw codeOf(error)
      ? new Error("That link no longer signs anyone in. Make a new one on your other device.")
      : error;
  });
  const before = me();
  const question = `This browser is signed in as ${before?.name}. Sign that person out, and sign in as ${person.name}?`;
  if (before && before.id !== person.id && !confirm(question)) return;
  signIn({ ...person, token });
  home.change({ welcome: `You are signed in as ${person.name}.` });
}

/** @param {Home} home */
export function youCard(home) {
  const person = me();
  const stranger = "Played here before? Choose “Sign in on another device” on the device that you used.";
  return h(
    "section.card",
    { key: "you", "aria-label": "You" },
    h("h2", null, person ? ["You are ", h("bdi", null, person.name)] : "You"),
    !person && h("p.quiet", null, "There is no sign-up. ", stranger),
    (person || home.shelf.games.length > 0) && otherDevice(home),
    home.noticeAt("device"),
    turnNotices(home),
    person && account(home, person),
  );
}

/** @param {Home} home */
function otherDevice(home) {
  const make = () =>
    home.actAt("device", async () => {
      await claimRemembered(home);
      const { token } = await home.asPerson((mine) => ask("POST", "me/tokens", { token: mine }));
      home.change({ signInLink: pageLink({ person: token }) });
    });
  if (!home.signInLink) return button("Sign in on another device", make);
  return [
    h("p", null, "Scan this, or open the link there. Whoever has it plays as you, so keep it to yourself."),
    qrCode(home.loads, "Link to sign in", home.signInLink),
    linkToCopy("Link to sign in", home.signInLink),
    button("Hide", () => home.change({ signInLink: null }), { class: "plain" }),
  ];
}

/**
 * The seats that only this browser knows of become the person's, so that the other device finds them.
 * @param {Home} home
 */
async function claimRemembered(home) {
  for (const { id, wallet, seats = [], isPersons, status } of home.shelf.games) {
    const token = seats.length === 1 && wallet?.seats[seats[0]];
    if (isPersons || status !== "active" || !token) continue;
    const game = await ask("GET", `games/${id}`);
    // A link that has been replaced since must not hold up the others.
    if (!game.seats[seats[0]].person) await claim(game, seats[0], token).catch(() => null);
  }
}

/**
 * @param {Home} home
 * @param {Person} person
 */
function account(home, { name, token }) {
  /** @param {{ name: string }} json */
  const rename = (json) =>
    home.actAt("account", async () => signIn({ ...(await ask("PATCH", "me", { json, token })), token }));
  const others = () =>
    confirm("Sign out every other device, and end the links that sign in and the alerts that they set up?") &&
    home.actAt("account", async () => {
      await ask("DELETE", "me/tokens", { token });
      const welcome = "Your other devices are signed out.";
      home.change({ signInLink: null, hooksChanged: home.hooksChanged + 1, welcome });
    });
  const leave = () => {
    if (!confirm("There is no password. Unless another device is signed in, you cannot get back in. Sign out?")) return;
    signOut();
    location.reload();
  };
  const field = h("input", { name: "name", value: name, required: true, "aria-label": "Your name in new games" });
  return h(
    "details",
    null,
    h("summary", null, "Your name and devices"),
    form({ class: "row" }, rename, field, h("button", null, "Rename")),
    h("div.row", null, button("Sign the others out", others), button("Sign out", leave, { class: "danger" })),
    home.noticeAt("account"),
  );
}
