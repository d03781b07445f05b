// A typed client. `api.d.ts` is generated from the server's OpenAPI document.
import { setTimeout } from "node:timers/promises";
import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "./api.js";

export type Schemas = components["schemas"];
// This client asks for JSON, and never for the feed as server-sent events.
type Json = "application/json" | "application/problem+json";
export type Server = Client<paths, Json>;

const ATTEMPTS = 60;

export class Refusal extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }
}

export function connect(baseUrl: string, key: string): Server {
  return createClient<paths, Json>({ baseUrl, headers: { "X-API-Key": key }, fetch: patiently });
}

/** The body of an answer. Throws a Refusal if it is a problem. */
export async function body<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (error) throw new Refusal(error);
  if (data === undefined) throw new Error("The answer has no body.");
  return data;
}

/** Every request of this bot is safe to repeat: a move names its version, and a new game has an Idempotency-Key. */
async function patiently(request: Request): Promise<Response> {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(request.clone()).catch(() => undefined);
    if (response && ![429, 502, 503, 504].includes(response.status)) return response;
    await response?.body?.cancel();
    await setTimeout(1000 * Number(response?.headers.get("Retry-After") ?? 1));
  }
  return fetch(request);
}
