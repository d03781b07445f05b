// The home page's card about the person: their name, and signing in and out.

/** @import { Api, Home, Person } from "../types.js" */
import { ask, codeOf, me, pageLink, remember, startSession, unless } from "../account.js";
import { claimRemembered } from "../claims.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t, th } from "../language.js";
import { qrCode } from "../share.js";
import { forgetClaimed, forgetEverything } from "../wallet.js";
import { button, form, linkToCopy } from "../widgets.js";
import { turnNotices } from "./alerts.js";
import { deviceList } from "./devices.js";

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
    home.change({ notice: t("That link no longer signs anyone in. Make a new one on your other device.") });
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
  const played = before?.name
    ? t("This browser has already played, as {name}.", { name: before.name })
    : t("This browser has already played.");
  const along = {
    question: t("Sign in, and bring its games along?"),
    details: [
      played,
      t("Do so only if the link or code is your own: its owner gets them."),
      t("A rating does not come along."),
    ],
    yes: t("Bring them along"),
    no: t("No"),
  };
  const without = {
    question: t("Sign in without them?"),
    details: [t("That signs this browser's player out."), wayBack(before)],
    yes: t("Sign in"),
  };
  const brings = !isOther || (await confirmed(along));
  if (!brings && !(await confirmed(without))) return;
  const person = await startSession({ ...secret, bring_games: brings });
  if (!brings) forgetClaimed();
  remember(person);
  home.shelf.restart();
  const welcome = person.name ? t("You are signed in as {name}.", { name: person.name }) : t("You are signed in.");
  home.change({ welcome, signInLink: null, recoveryCode: null, accountChanged: home.accountChanged + 1 });
}

/** @param {Person | null} person */
function wayBack(person) {
  if (person?.has_recovery_code) return t("The recovery code signs you in again.");
  return (person?.devices ?? 1) > 1
    ? t("Another device can sign it in again.")
    : t("With no other device and no recovery code, you cannot get back in.");
}

/** @param {Home} home */
export function youCard(home) {
  const person = me();
  const stranger = t("Played here before? Choose “Sign in on another device” on the device that you used.");
  return h(
    "section.card",
    { key: "you", "aria-label": t("You") },
    h("h2", null, person?.name ? th("You are {name}", { name: h("bdi", null, person.name) }) : t("You")),
    !person && h("p.quiet", null, t("There is no sign-up."), " ", stranger),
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
  if (!home.signInLink) return button(t("Sign in on another device"), make);
  const warning = t("It works once, for ten minutes. Whoever uses it plays as you, so keep it to yourself.");
  return [
    h("p", null, t("Scan this, or open the link there."), " ", warning),
    qrCode(home.loads, t("Link to sign in"), home.signInLink),
    linkToCopy(t("Link to sign in"), home.signInLink),
    button(t("Hide"), () => home.change({ signInLink: null }), { class: "plain" }),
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
      h("p", null, t("Keep this code away from this device. It is shown only now, and whoever has it plays as you.")),
      h("code.recovery", null, code),
      linkToCopy(t("Your recovery code"), code),
      button(t("I have kept it"), () => home.change({ recoveryCode: null }), { class: "plain" }),
    ];
  }
  return (
    !person.has_recovery_code && [
      h("p.quiet", null, t("There is no password. If you lose your devices, only a recovery code brings your games back.")),
      button(t("Get a recovery code"), () => makeRecoveryCode(home, person)),
    ]
  );
}

/** @param {Home} home */
function recover(home) {
  const props = { name: "code", required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return h(
    "details",
    { key: `recover ${me()?.id}` },
    h("summary", null, t("Use a recovery code")),
    form(
      { class: "row" },
      (/** @type {{ code: string }} */ { code }) => home.actAt("recover", () => signIn(home, { code })),
      h("input", { ...props, "aria-label": t("Recovery code") }),
      h("button", null, t("Recover")),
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
      const details = [wayBack({ ...now, token }), t("Invitations that nobody has opened stop working.")];
      if (!(await confirmed({ question: t("Sign out?"), details, yes: t("Sign out"), danger: true }))) return;
      await home.call("DELETE", "session", { token }).catch(unless("unknown_token"));
      forgetEverything();
      location.reload();
    });
  const question = t("Your old recovery code will stop working. Go on?");
  const replace = async () => (await confirmed({ question, yes: t("Make a new code") })) && makeRecoveryCode(home, person);
  const props = { name: "name", value: name, required: true, placeholder: t("Your name") };
  const field = h("input", { ...props, "aria-label": t("Your name in new games") });
  const ontoggle = () => home.change({ accountChanged: home.accountChanged + 1 });
  return h(
    "details",
    { key: "account", ontoggle },
    h("summary", null, t("Your name and devices")),
    form({ class: "row" }, rename, field, h("button", null, name ? t("Rename") : t("Save the name"))),
    deviceList(home, person),
    h(
      "div.row",
      null,
      person.has_recovery_code && button(t("New recovery code"), replace),
      button(t("Sign out"), leave, { class: "danger" }),
    ),
    home.noticeAt("account"),
  );
}
