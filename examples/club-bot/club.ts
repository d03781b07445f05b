// The bot. A game's metadata says which channel it belongs to, and the API key moves for everyone as the host.
import { follow } from "./feed.js";
import { body, Refusal, type Schemas, type Server } from "./server.js";

type Game = Schemas["HostedGame"];
export type Message = { id: string; channel: string; user: string; text: string };
export type Say = (channel: string, text: string) => void;

const HELP = "Say `new OTHER PLAYERS`, `move GAME VERSION CHOICE [AMOUNT]` or `end GAME`.";

export class Club {
  constructor(
    private readonly server: Server,
    private readonly say: Say,
  ) {}

  /** Tells each channel whose turn it is, and how its game ended. It never returns. */
  async watch(): Promise<void> {
    for await (const ids of follow(this.server)) await Promise.all(ids.map((id) => this.announce(id)));
  }

  async hear(message: Message): Promise<void> {
    const [verb, ...words] = message.text.trim().split(/\s+/);
    const [id = "", ...numbers] = words;
    try {
      if (verb === "new") await this.start(message, words);
      else if (verb === "move") await this.move(message, await this.read(id), numbers.map(Number));
      else if (verb === "end") await this.end(message, await this.read(id));
      else this.say(message.channel, HELP);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(message.channel, `${message.user}: ${error.message}`);
    }
  }

  private async start({ id, channel, user }: Message, others: string[]): Promise<void> {
    const params = { header: { "Idempotency-Key": id } };
    await body(this.server.POST("/v1/games", { params, body: { players: [user, ...others], metadata: { channel } } }));
  }

  private async move({ channel, user }: Message, game: Game, [version, choice = 0, amount]: number[]): Promise<void> {
    const offer = game.legal[choice - 1];
    if (version !== game.version) return this.say(channel, `${user}: The game has moved on.`);
    if (user !== game.state.to_act?.player) return this.say(channel, `${user}: It is not your turn.`);
    if (!offer) return this.say(channel, HELP);
    const command = await this.command(game, offer, amount);
    await body(this.server.POST("/v1/games/{game_id}/commands", { ...at(game.id), body: { version, command } }));
  }

  private async end({ channel, user }: Message, game: Game): Promise<void> {
    if (!game.players.includes(user)) return this.say(channel, `${user}: You are not in that game.`);
    await body(this.server.PATCH("/v1/games/{game_id}", { ...at(game.id), body: { status: "finished" } }));
  }

  /** Most offers are commands as they stand. */
  private async command(game: Game, offer: Schemas["Offer"], amount?: number): Promise<Schemas["Command"]> {
    switch (offer.type) {
      case "bid":
        return { ...offer, amount: amount ?? offer.amount.min };
      case "buy_train":
        return { ...offer, price: offer.price && (amount ?? offer.price.min) };
      case "run_routes":
        return { ...offer, routes: await this.bestRoutes(game) };
      default:
        return offer;
    }
  }

  private async bestRoutes({ id, version }: Game): Promise<Schemas["Route"][]> {
    const asked = this.server.POST("/v1/games/{game_id}/jobs", { ...at(id), body: { type: "best_run", version } });
    let job = await body(asked);
    const params = { path: { job_id: job.id }, query: { wait: 25 } };
    while (job.status === "queued" || job.status === "running") {
      job = await body(this.server.GET("/v1/jobs/{job_id}", { params }));
    }
    if (job.type !== "best_run" || !job.result) throw new Error(job.error?.message);
    return job.result.routes;
  }

  private async announce(id: string): Promise<void> {
    const game = await this.read(id).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.problem.code === "not_found")) throw error;
    });
    const channel = game?.metadata.channel;
    if (!game || typeof channel !== "string" || game.metadata.reported) return;
    if (game.status === "active") {
      const choices = (game.hints ?? []).map((hint, index) => `${index + 1}. ${hint.text}`);
      const call = `${game.state.to_act?.player}: Your turn. Say \`move ${id} ${game.version} CHOICE\`.`;
      return this.say(channel, [call, ...choices].join("\n"));
    }
    this.say(channel, `Game ${id} is over. Winners: ${game.state.result?.winners.join(", ") ?? "none"}.`);
    const metadata = { ...game.metadata, reported: true };
    await body(this.server.PATCH("/v1/games/{game_id}", { ...at(id), body: { metadata } }));
  }

  private read(game_id: string): Promise<Game> {
    return body(this.server.GET("/v1/games/{game_id}", { params: { path: { game_id }, query: { hints: true } } }));
  }
}

function at(game_id: string) {
  return { params: { path: { game_id } } };
}
