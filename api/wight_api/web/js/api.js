// Requests to the API, and the retries that it makes safe.

import { language, t } from "./language.js";

const KEY = "wight.apiKey";
const PASSING = [0, 429, 502, 503, 504];

/** In place of a token, this has the server use the cookie that it set for this page. */
export const SESSION = `Session ${location.origin}${location.pathname.replace(/[^/]*$/, "")}`;

/** A refusal, with the API's `code`; or, with status 0, no answer at all. */
export class ApiError extends Error {
  constructor(status, problem, retryAfter) {
    super(problem.detail);
    Object.assign(this, { status, code: problem.code, problem, retryAfter });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return PASSING.includes(this.status);
  }
}

export function useApiKey(secret) {
  if (secret) sessionStorage.setItem(KEY, secret);
}

/**
 * One request to a path under /v1. Gives the JSON, or the text of any other answer or with `raw`. Throws ApiError.
 * `seen` keeps the `tag` of the last answer, so that a wait ends at once if that is out of date, or gives "" if not.
 */
export async function request(method, path, { query = {}, json, body, token, idempotencyKey, signal, raw, seen } = {}) {
  const headers = present({
    "Accept-Language": language(),
    Authorization: token === SESSION ? token : token && `Bearer ${token}`,
    "Content-Type": body ? "application/octet-stream" : json && "application/json",
    "Idempotency-Key": idempotencyKey,
    "If-None-Match": query.wait ? seen?.tag : null,
    "X-API-Key": method === "POST" ? sessionStorage.getItem(KEY) : null,
    // A mangled link or key is for the server to refuse: the browser would not send it, and would not say why.
  }).map(([name, value]) => [name, value.replace(/[^ -~]/g, "?")]);
  // A connection that died silently would otherwise hold a long poll for ever.
  const timeout = AbortSignal.timeout(((query.wait ?? 0) + (body ? 120 : 30)) * 1000);
  const cache = query.wait ? "no-store" : "default";
  let response, answer;
  try {
    const sending = { method, headers, body: body ?? JSON.stringify(json), cache };
    sending.signal = signal ? AbortSignal.any([signal, timeout]) : timeout;
    response = await fetch(address(path, query), sending);
    answer = await response.text();
    const isJson = response.headers.get("Content-Type")?.includes("json") && !(raw && response.ok);
    if (answer && isJson) answer = JSON.parse(answer);
  } catch {
    throw new ApiError(0, { detail: t("The server cannot be reached.") });
  }
  if (!response.ok && response.status !== 304) {
    throw new ApiError(response.status, answer, Number(response.headers.get("Retry-After")));
  }
  if (seen) seen.tag = response.headers.get("ETag");
  return answer;
}

function address(path, query = {}) {
  const search = String(new URLSearchParams(present(query)));
  return `v1/${path}${search && "?"}${search}`;
}

/** Repeats `attempt` until the server answers it. `onTrouble` hears of each failure, and may throw to give up. */
export async function persist(attempt, onTrouble) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!error.passing) throw error;
      onTrouble(error, failures);
      await pause(Math.max(error.retryAfter || 0, Math.min(0.5 * 2 ** failures, 5)));
    }
  }
}

/** Creates a game, a fork or an import: once, even if the request has to be sent again. */
export function create(path, options) {
  const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return persist(
    () => request("POST", path, { ...options, idempotencyKey }),
    (error, failures) => {
      if (error.status === 429 || failures >= 2) throw error;
    },
  );
}

/** Waits, but no longer than until the network or the tab comes back. */
export function pause(seconds) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(seconds * 1000);
    setTimeout(resolve, seconds * 1000);
    window.addEventListener("online", resolve, { signal });
    document.addEventListener("visibilitychange", resolve, { signal });
  });
}

function present(values) {
  return Object.entries(values).filter(([, value]) => value !== undefined && value !== null && value !== "");
}
