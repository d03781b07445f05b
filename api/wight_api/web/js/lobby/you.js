// The home page's card about the person: their name, and signing in and out.

/** @import { Api, Home, Person } from "../types.js" */
import { ask, codeOf, me, pageLink, remember, startSession, unless } from "../account.js";
import { claimRemembered } from "../claims.js";
import { h } from "../dom.js";
import { qrCode } from "../share.js";
import { forgetClaimed, forgetEverything } from "../wallet.js";
import { button, form, linkToCopy } from "../widgets.js";
import { turnNotices } from "./alerts.js";
import { deviceList } from "./devices.js";

const STALE_LINK = "That link no longer signs anyone in. Make a new one on your other device.";

/**
 * Signs this browser in with a link: one that has a code, or a person's token.
 * @param {Home} home
 * @param {URLSearchParams} link
 */
export async function signInBy(home, link) {
  const [code, token] = [link.get("signin"), link.get("person")];
  if (!code && !token) return;
  history.replaceState(null, "", location.pathname);
  await signIn(home, code ? { code } : { token: token ?? "" }).catch((error) => {
    if (!["unknown_code", "unknown_token"].includes(codeOf(error) ?? "")) throw error;
    home.change({ notice: STALE_LINK });
  });
}

/**
 * Anyone can send a link, so a browser that has played is asked before it gives its games to the link's person.
 * @param {Home} home
 * @param {{ code?: string, token?: string }} secret
 */
async function signIn(home, secret) {
  await claimRemembered();
  const before = me();
  const isOther = before !== null && !(secret.code?.replace(/\W/g, "") ?? secret.token)?.includes(before.id);
  const played = `This browser has already played${before?.name ? `, as ${before.name}` : ""}.`;
  const warning = "Do so only if the link or code is your own: its owner gets them.";
  const brings = !isOther || confirm(`${played} Sign in, and bring its games along? ${warning}`);
  if (!brings && !confirm(`Sign in without them? That signs this browser's player out. ${wayBack(before)}`)) return;
  const person = await startSession({ ...secret, bring_games: brings });
  if (!brings) forgetClaimed();
  remember(person);
  home.shelf.restart();
  const welcome = person.name ? `You are signed in as ${person.name}.` : "You are signed in.";
  home.change({ welcome, signInLink: null, recoveryCode: null, accountChanged: home.accountChanged + 1 });
}

/** @param {Person | null} person */
function wayBack(person) {
  if (person?.has_recovery_code) return "The recovery code signs you in again.";
  return (person?.devices ?? 1) > 1
    ? "Another device can sign it in again."
    : "With no other device and no recovery code, you cannot get back in.";
}

/** @param {Home} home */
export function youCard(home) {
  const person = me();
  const stranger = "Played here before? Choose “Sign in on another device” on the device that you used.";
  return h(
    "section.card",
    { key: "you", "aria-label": "You" },
    h("h2", null, person?.name ? ["You are ", h("bdi", null, person.name)] : "You"),
    !person && h("p.quiet", null, "There is no sign-up. ", stranger),
    person && [recovery(home, person), otherDevice(home, person)],
    home.noticeAt("device"),
    turnNotices(home),
    person && account(home, person),
    recover(home),
  );
}

/**
 * @param {Home} home
 * @param {Person} person
 */
function otherDevice(home, { token }) {
  const make = () =>
    home.actAt("device", async () => {
      await claimRemembered();
      const { code } = await ask("POST", "me/sign-in-links", { token });
      home.change({ signInLink: pageLink({ signin: code }) });
    });
  if (!home.signInLink) return button("Sign in on another device", make);
  const warning = "It works once, for ten minutes. Whoever uses it plays as you, so keep it to yourself.";
  return [
    h("p", null, "Scan this, or open the link there. ", warning),
    qrCode(home.loads, "Link to sign in", home.signInLink),
    linkToCopy("Link to sign in", home.signInLink),
    button("Hide", () => home.change({ signInLink: null }), { class: "plain" }),
  ];
}

/**
 * @param {Home} home
 * @param {Person} person
 */
function makeRecoveryCode(home, person) {
  return home.actAt("device", async () => {
    const { code } = await ask("POST", "me/recovery-code", { token: person.token });
    remember({ ...person, has_recovery_code: true });
    home.change({ recoveryCode: code });
  });
}

/**
 * @param {Home} home
 * @param {Person} person
 */
function recovery(home, person) {
  const { recoveryCode: code } = home;
  if (code) {
    return [
      h("p", null, "Keep this code away from this device. It is shown only now, and whoever has it plays as you."),
      h("code.recovery", null, code),
      linkToCopy("Your recovery code", code),
      button("I have kept it", () => home.change({ recoveryCode: null }), { class: "plain" }),
    ];
  }
  return (
    !person.has_recovery_code && [
      h("p.quiet", null, "There is no password. If you lose your devices, only a recovery code brings your games back."),
      button("Get a recovery code", () => makeRecoveryCode(home, person)),
    ]
  );
}

/** @param {Home} home */
function recover(home) {
  const props = { name: "code", required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return h(
    "details",
    { key: `recover ${me()?.id}` },
    h("summary", null, "Use a recovery code"),
    form(
      { class: "row" },
      (/** @type {{ code: string }} */ { code }) => home.actAt("recover", () => signIn(home, { code })),
      h("input", { ...props, "aria-label": "Recovery code" }),
      h("button", null, "Recover"),
    ),
    home.noticeAt("recover"),
  );
}

/**
 * @param {Home} home
 * @param {Person} person
 */
function account(home, person) {
  const { name, token } = person;
  /** @param {{ name: string }} json */
  const rename = (json) =>
    home.actAt("account", async () => remember({ ...(await ask("PATCH", "me", { json, token })), token }));
  const leave = () =>
    home.actAt("account", async () => {
      await claimRemembered();
      /** @type {Api["Person"]} */
      const now = await ask("GET", "me", { token });
      if (!confirm(`Sign out? ${wayBack({ ...now, token })} Invitations that nobody has opened stop working.`)) return;
      await home.call("DELETE", "session", { token }).catch(unless("unknown_token"));
      forgetEverything();
      location.reload();
    });
  const replace = () => confirm("Your old recovery code will stop working. Go on?") && makeRecoveryCode(home, person);
  const props = { name: "name", value: name, required: true, placeholder: "Your name" };
  const field = h("input", { ...props, "aria-label": "Your name in new games" });
  const ontoggle = () => home.change({ accountChanged: home.accountChanged + 1 });
  return h(
    "details",
    { key: "account", ontoggle },
    h("summary", null, "Your name and devices"),
    form({ class: "row" }, rename, field, h("button", null, name ? "Rename" : "Save the name")),
    deviceList(home, person),
    h(
      "div.row",
      null,
      person.has_recovery_code && button("New recovery code", replace),
      button("Sign out", leave, { class: "danger" }),
    ),
    home.noticeAt("account"),
  );
}
