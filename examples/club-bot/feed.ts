// Following every game of an API key, with nothing kept between runs.
import { body, Refusal, type Schemas, type Server } from "./server.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Gives the ids of the games that need a look: at first all that may, and then those that change. */
export async function* follow(server: Server): AsyncGenerator<string[]> {
  for (;;) {
    // The cursor comes first, so that nothing falls between the listing and the feed.
    let { next } = await body(server.GET("/v1/changes"));
    const updated_since = new Date(Date.now() - WEEK_MS).toISOString();
    const games = [...(await list(server, { status: "active" })), ...(await list(server, { updated_since }))];
    yield [...new Set(games.map((game) => game.id))];
    try {
      for (;;) {
        const page = await body(server.GET("/v1/changes", { params: { query: { after: next, wait: 25 } } }));
        next = page.next;
        yield [...new Set(page.changes.map((change) => change.game))];
      }
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.code === "cursor_expired")) throw error;
    }
  }
}

export async function list(server: Server, filter: { status?: "active"; updated_since?: string }) {
  const games: Schemas["GameSummary"][] = [];
  let cursor: string | undefined;
  do {
    const page: Schemas["Listing"] = await body(server.GET("/v1/games", { params: { query: { ...filter, cursor } } }));
    games.push(...page.games);
    cursor = page.next ?? undefined;
  } while (cursor);
  return games;
}
