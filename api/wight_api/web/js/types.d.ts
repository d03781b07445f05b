// The types that the page's modules share. What is on the wire comes from the OpenAPI document.

import type { components } from "wight-api";

import type { h } from "./dom.js";
import type { Lobby } from "./lobby/lobby.js";
import type { Seating } from "./table/seating.js";
import type { Table as UntypedTable } from "./table/table.js";

export type Api = components["schemas"];

/** An element's view, and anything that `h` takes as a child. */
export type View = ReturnType<typeof h>;
export type Child = View | string | number | boolean | null | undefined | Child[];

/** An offer with its hint, as `offersOf` gives them. */
export type Choice<Offer = Api["Offer"]> = { offer: Offer } & Api["Hint"];

/** A move that the page suggests. */
export type Suggestion = Pick<Api["RatedMove"], "command" | "label" | "reason">;

/** What a move puts on the map: a tile, a token in the city of that id, or routes. */
export interface Marks {
  trial?: Api["LayTileCommand"];
  token?: string;
  routes: Api["Route"][];
}

/** A position, and its map in SVG. */
export interface Scene {
  game: Api["HostedGame"];
  svg: string;
}

/** One request to a path under /v1. */
export type Ask = (
  method: string,
  path: string,
  options?: { query?: object; json?: object; token?: string | null; signal?: AbortSignal; raw?: boolean },
) => Promise<any>;

export type Person = Pick<Api["CreatedPerson"], "id" | "name" | "token" | "devices" | "has_recovery_code">;

/** What this browser holds of one game. wallet.js says what each part is. */
export interface Wallet {
  host: string | null;
  hosting: string | null;
  seats: Record<number, string>;
  held: number[];
  here: number[];
  sure: number[];
  invite: number[];
  ordering: number[];
  players?: string[];
  original?: string;
  guide?: "begun" | "ended";
  seen: number;
}

interface HomeFields {
  parts: Api["Catalogue"];
  options: Set<string>;
  houseRules: Record<string, string>;
  deadline: Api["Deadline"] | null;
  opening: Partial<Api["NewLobby"]> | null;
  signInLink?: string | null;
  recoveryCode?: string | null;
  secret?: string | null;
  asPerson<T>(action: (token: string) => Promise<T>): Promise<T>;
}

/** The home page, once the components have arrived. */
export type Home = Omit<Lobby, keyof HomeFields> & HomeFields;

interface Loaded {
  wallet: Wallet;
  seating: Seating;
  messages: Api["Message"][];
  offered: { seat: number; token: string } | null;
  parts: Api["Catalogue"];
  live: Api["HostedGame"];
  past: Api["HostedGame"] | null;
  game: Api["HostedGame"];
  wanted: number | null;
  notice: string | null;
  draft: Record<string, any>;
  view: Record<string, any>;
  nameOf(player: string): string;
}

/** A table whose game has arrived. */
export type Table = Omit<UntypedTable, keyof Loaded> & Loaded;
