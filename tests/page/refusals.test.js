import assert from "node:assert/strict";
import { test } from "node:test";

import { ApiError } from "../../api/wight_api/web/js/api.js";
import { plainly } from "../../api/wight_api/web/js/refusals.js";

const refusal = (status, code, more) => new ApiError(status, { code, detail: "For a programmer.", ...more });

test("a refusal of the rules is shown as it is", () => {
  assert.equal(plainly(refusal(422, "bid_too_low", { detail: "A bid must be £5 or more." })), "A bid must be £5 or more.");
});

test("nothing is shown that a parser, a validator, a store or a proxy said", () => {
  const errors = [
    [new TypeError("x is undefined"), /wrong on this page/],
    [new SyntaxError("Unexpected token '<'"), /wrong on this page/],
    [refusal(422, "invalid_request", { errors: { "players.1": ["Too long."] } }), /That name will not do/],
    [refusal(422, "invalid_request", { errors: { "deadline.seconds": ["Not a number."] } }), /cannot use that/],
    [refusal(400, "unreadable_file"), /cannot be read as a game/],
    [refusal(409, "stale_version"), /^Someone moved first, so nothing was done.$/],
    [refusal(503, "store_unavailable"), /in trouble/],
    [new ApiError(502, "<html>Bad Gateway</html>"), /cannot be reached/],
    [new ApiError(413, "<html>nginx</html>"), /too large/],
    [new ApiError(403, ""), /in trouble/],
    [refusal(422, "bad_house_rules", { params: { bank: 1000, cash: 2000 } }), /holds £1,000, .* £2,000/],
  ];
  for (const [error, words] of errors) assert.match(plainly(error), words);
});
