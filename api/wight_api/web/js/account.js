// The person who is signed in at this browser. Nobody signs up: a person is made when one is first needed.

/** @import { Api, Ask, Person } from "./types.js" */
import { ApiError, create, request } from "./api.js";

const KEY = "wight.person";

export const ask = /** @type {Ask} */ (request);

/** @returns {Person | null} */
export function me() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Person} person */
export function signIn({ id, name, token }) {
  localStorage.setItem(KEY, JSON.stringify({ id, name, token }));
}

export function signOut() {
  localStorage.removeItem(KEY);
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
 * Does something as the person who is signed in or, if the server knows none, as a new one of this name.
 * @template T
 * @param {string} name
 * @param {(token: string) => Promise<T>} action
 * @returns {Promise<T>}
 */
export async function asPerson(name, action) {
  const known = me();
  try {
    if (known) return await action(known.token);
  } catch (error) {
    if (codeOf(error) !== "unknown_token") throw error;
    signOut();
  }
  /** @type {Api["CreatedPerson"]} */
  const person = await create("people", { json: { name } });
  signIn(person);
  return action(person.token);
}

/**
 * Adds a seat to this person's games. A claim ends the seat's standing orders, so they are given again.
 * @param {Api["HostedGame"]} game
 * @param {number} seat
 * @param {string} token The seat's.
 */
export async function claim(game, seat, token) {
  const path = `games/${game.id}/seats/${seat}`;
  const { player, display_name: shown } = game.seats[seat];
  const orders = await ask("GET", `${path}/orders`, { token });
  await asPerson(shown ?? player, (mine) => ask("POST", `${path}/claim`, { json: { token }, token: mine }));
  if (Object.values(orders).some(Boolean)) await ask("PUT", `${path}/orders`, { json: orders, token });
}

/**
 * A link to this page. What it names goes in the fragment, which browsers never send to a server.
 * @param {Record<string, string>} fields
 */
export function pageLink(fields) {
  return `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;
}
