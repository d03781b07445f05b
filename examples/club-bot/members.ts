// Simulated members of a club, who read what the bot says and answer at random.
import { randomInt, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { Club } from "./club.js";
import { list } from "./feed.js";
import { body, type Server } from "./server.js";

/** Starts games until the key has `games`, and returns when all are reported. Each is ended after `moves`. */
export async function simulate(server: Server, games: number, moves: number): Promise<void> {
  const club = new Club(server, (channel, text) => {
    const [call = "", ...choices] = text.split("\n");
    console.log(`#${channel} ${call}`);
    const [, user, id, version] = /^(.+): Your turn\. Say `move (\w+) (\d+)/.exec(call) ?? [];
    if (!user) return;
    const answer = Number(version) < moves ? `move ${id} ${version} ${1 + randomInt(choices.length)}` : `end ${id}`;
    void club.hear({ id: randomUUID(), channel, user, text: answer });
  });
  void club.watch();
  for (let table = (await list(server, {})).length; table < games; table++) {
    const others = ["Bob", "Cat", "Dan"].slice(table % 3).join(" ");
    await club.hear({ id: randomUUID(), channel: `table-${table + 1}`, user: "Ann", text: `new ${others}` });
  }
  for (const { id } of await list(server, {})) {
    const read = () => body(server.GET("/v1/games/{game_id}", { params: { path: { game_id: id } } }));
    while (!(await read()).metadata.reported) await setTimeout(500);
  }
}
