// The person who is signed in at this browser. Nobody signs up: a person is made when one is first needed.
// Their token is in a cookie that no script can read. What is stored here only says who they are.

/** @import { Api, Ask, Person } from "./types.js" */
import { ApiError, SESSION, create, request } from "./api.js";
import { t } from "./language.js";
import { forgetClaimed } from "./wallet.js";

const KEY = "wight.person";

export const ask = /** @type {Ask} */ (request);

/**
 * Their `token` is no secret: it tells `request` to use the cookie. Only an earlier release stored a real one.
 * @returns {Person | null}
 */
export function me() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return stored && { token: SESSION, ...stored };
  } catch {
    return null;
  }
}

/** @param {Omit<Person, "token"> & { token?: string }} person */
export function remember({ id, name, devices, has_recovery_code: hasCode, token }) {
  const unmoved = token === SESSION ? undefined : token;
  localStorage.setItem(KEY, JSON.stringify({ id, name, devices, has_recovery_code: hasCode, token: unmoved }));
}

/** For a browser that the server no longer knows. */
export function forgetPerson() {
  localStorage.removeItem(KEY);
  forgetClaimed();
}

/** Asks the server who this browser is, since Safari keeps the cookie when it clears what scripts have stored. */
export async function resume() {
  const token = me()?.token ?? SESSION;
  try {
    if (token !== SESSION) await startSession({ token }).catch(unless("unknown_token"));
    /** @type {Api["Session"]} */
    const { person } = await ask("GET", "session", { token: SESSION });
    if (person) remember(person);
    else if (token === SESSION && me()) forgetPerson();
  } catch {
    // The screens say when the server cannot be reached, and the next visit asks again.
  }
  // Another tab has signed out, or in as somebody else.
  addEventListener("storage", ({ key, oldValue }) => {
    if (key !== KEY || !oldValue || JSON.parse(oldValue).id === me()?.id) return;
    sessionStorage.clear();
    location.reload();
  });
}

/**
 * Has the server set the cookie.
 * @param {Api["NewSession"]} json
 * @returns {Promise<Api["Person"]>}
 */
export function startSession(json) {
  return create("session", { json: { ...json, device: deviceName() }, token: SESSION });
}

/**
 * The API's code for a refusal.
 * @param {unknown} error
 * @returns {string | undefined}
 */
export function codeOf(error) {
  return error instanceof ApiError ? Reflect.get(error, "code") : undefined;
}

/**
 * For `catch`: lets these refusals pass, and throws any other error again.
 * @param {string[]} codes
 */
export function unless(...codes) {
  return (/** @type {unknown} */ error) => {
    if (!codes.includes(codeOf(error) ?? "")) throw error;
  };
}

/**
 * Does something as the person who is signed in or, if the server knows none, as a new one.
 * @template T
 * @param {string} name One that the user has typed, or "". A person who has none yet takes it.
 * @param {(token: string) => Promise<T>} action
 * @param {{ game: string, token: string }} [invitation] It stands in for an API key.
 * @returns {Promise<T>}
 */
export async function asPerson(name, action, invitation) {
  const act = async () => {
    const { token, name: known } = /** @type {Person} */ (me());
    if (name && !known) remember({ ...(await ask("PATCH", "me", { json: { name }, token })), token });
    return action(token);
  };
  try {
    if (me()) return await act();
  } catch (error) {
    unless("unknown_token")(error);
    forgetPerson();
  }
  // Two tabs must not each make a person, of whom the cookie would keep one.
  const make = async () => me() ?? remember(await startSession({ name: name || undefined, ...invitation }));
  await (navigator.locks?.request(KEY, make) ?? make());
  return act();
}

/**
 * A link to this page. What it names goes in the fragment, which browsers never send to a server.
 * @param {Record<string, string>} fields
 */
export function pageLink(fields) {
  return `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
}

/** Browsers also name those that they descend from, so the order counts. */
function deviceName() {
  const browsers = { Edge: /Edg/, Opera: /OPR/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
  const systems = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Win/, Mac: /Mac/, Linux: /X11/ };
  const first = (/** @type {Record<string, RegExp>} */ signs) =>
    Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));
  const [browser, system] = [first(browsers) ?? t("A browser"), first(systems)];
  return system ? t("{browser} on {system}", { browser, system }) : browser;
}
