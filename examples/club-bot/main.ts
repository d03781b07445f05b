// The terminal stands in for the chat: type `Ann: new Bob`. A real bot connects `hear` and `say` to its chat service.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { Club } from "./club.js";
import { simulate } from "./members.js";
import { connect } from "./server.js";

const { url, games, moves } = parseArgs({
  options: {
    url: { type: "string", default: "http://127.0.0.1:1860" },
    games: { type: "string" },
    moves: { type: "string", default: "Infinity" },
  },
}).values;
const key = process.env.WIGHT_API_KEY;
if (!key) {
  console.error("Set WIGHT_API_KEY to one of the server's API keys.");
  process.exit(2);
}
const server = connect(url, key);

if (games) {
  await simulate(server, Number(games), Number(moves));
} else {
  const club = new Club(server, (_, text) => console.log(text));
  void club.watch();
  for await (const line of createInterface({ input: process.stdin })) {
    const [user = "", text = ""] = line.split(":");
    await club.hear({ id: randomUUID(), channel: "terminal", user, text });
  }
}
process.exit();
