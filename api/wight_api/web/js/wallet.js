// The tokens that this browser holds, by game. A wallet is {host, seats, here, invite, players, seen}: `seats` has
// a token by seat number, `here` lists the seats played at this screen, and `invite` those whose link is still to send.
// `sure` has the seats that were taken on purpose, `ordering` those that were given standing orders here, and `hosting`
// is the id of the person signed in here, if they are the host.

const PREFIX = "wight.game.";
const EMPTY = { host: null, seats: {}, here: [], invite: [], sure: [], ordering: [], hosting: null };

/** Each tab remembers its own `here`, so that two tabs of one browser can sit in different seats. */
export function openWallet(id) {
  return { ...EMPTY, ...read(localStorage, id), ...read(sessionStorage, id) };
}

export function updateWallet(id, changes) {
  const wallet = { ...openWallet(id), ...changes, seen: Date.now() };
  localStorage.setItem(PREFIX + id, JSON.stringify(wallet));
  sessionStorage.setItem(PREFIX + id, JSON.stringify({ here: wallet.here }));
  return wallet;
}

export function forgetGame(id) {
  localStorage.removeItem(PREFIX + id);
  sessionStorage.removeItem(PREFIX + id);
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
