// What this browser remembers, by game. `here` lists the seats played at this screen, and `invite` those whose link is
// still to send. `sure` has the seats that were taken on purpose, and `ordering` those that were given standing orders
// here. `held` has the seats of the person signed in here, and `hosting` is that person's id if they are the host.
// `host`, and `seats` by number, have tokens only until claims.js has traded them in.
// `guide` says whether the guide of a learner's game has begun or ended.

const PREFIX = "wight.game.";
const LINK = "wight.link.";
const EMPTY = { host: null, seats: {}, here: [], invite: [], sure: [], ordering: [], held: [], hosting: null };
const ownLinks = new Map();

/** Each tab remembers its own `here`, so that two tabs of one browser can sit in different seats. */
export function openWallet(id) {
  return { ...EMPTY, ...read(localStorage, id), ...read(sessionStorage, id) };
}

export function updateWallet(id, changes) {
  const wallet = { ...openWallet(id), seen: Date.now(), ...changes };
  localStorage.setItem(PREFIX + id, JSON.stringify(wallet));
  sessionStorage.setItem(PREFIX + id, JSON.stringify({ here: wallet.here }));
  return wallet;
}

export function forgetGame(id) {
  localStorage.removeItem(PREFIX + id);
  sessionStorage.removeItem(PREFIX + id);
}

export function hasTokens(wallet) {
  return Boolean(wallet.host) || Object.values(wallet.seats).some(Boolean);
}

/** Keeps a token only to show it as a link: one's own until the page is left, and an invitation until the tab closes. */
export function keepLink(id, seat, token, isInvitation) {
  const key = `${LINK}${id}.${seat}`;
  ownLinks.delete(key);
  sessionStorage.removeItem(key);
  if (token && isInvitation) sessionStorage.setItem(key, token);
  else if (token) ownLinks.set(key, token);
}

/** The token of a seat or of "host", if this tab still has it. */
export function linkToken(id, seat) {
  const key = `${LINK}${id}.${seat}`;
  const { host, seats } = openWallet(id);
  return (seat === "host" ? host : seats[seat]) ?? ownLinks.get(key) ?? sessionStorage.getItem(key);
}

/** Forgets what was the person's. Tokens that they never claimed may be the only way into their games. */
export function forgetClaimed() {
  for (const game of knownGames()) if (!hasTokens(game)) forgetGame(game.id);
  ownLinks.clear();
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(LINK)) sessionStorage.removeItem(key);
}

export function forgetEverything() {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) if (key.startsWith("wight.")) storage.removeItem(key);
  }
}

/** The games that this browser has opened, the latest first. */
export function knownGames() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const games = ids.map((key) => key.slice(PREFIX.length)).map((id) => ({ id, ...openWallet(id) }));
  return games.filter((game) => game.players).sort((a, b) => b.seen - a.seen);
}

/** Keeps the tokens of a game just created, and goes to it. People who are not to be invited play at this screen. */
export function enterNewGame(game, invite = []) {
  updateWallet(game.id, {
    host: game.tokens.host,
    seats: { ...game.players.map((player) => game.tokens.seats[player]) },
    here: [...game.players.keys()].filter((seat) => !game.seats[seat].bot && !invite.includes(seat)),
    invite,
    players: game.players,
  });
  location.assign(linkTo(game.id));
}

/** A link to a game. The token goes in the fragment, which browsers never send to a server. */
export function linkTo(id, token) {
  return `${location.origin}${location.pathname}#${new URLSearchParams(token ? { game: id, token } : { game: id })}`;
}

function read(storage, id) {
  try {
    return JSON.parse(storage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}
