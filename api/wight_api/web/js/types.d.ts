// The types that the page's modules share. What is on the wire comes from the OpenAPI document.

import type { components } from "wight-api";

import type { h } from "./dom.js";
import type { Table as UntypedTable } from "./table/table.js";

export type Api = components["schemas"];

/** An element's view, and anything that `h` takes as a child. */
export type View = ReturnType<typeof h>;
export type Child = View | string | number | boolean | null | undefined | Child[];

/** An offer with its hint, as `offersOf` gives them. */
export type Choice<Offer = Api["Offer"]> = { offer: Offer } & Api["Hint"];

interface Loaded {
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
