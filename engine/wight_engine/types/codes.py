"""The `code` of each exception that the engine raises."""

from typing import Literal

# Of `IllegalCommand`. `REFUSALS` says what each means.
RefusalCode = Literal[
    "malformed_command", "unknown_name", "game_over", "wrong_step", "not_enough_cash", "bid_too_low", "bid_too_high",
    "not_for_sale", "bad_price", "already_started", "not_started", "layer_closed", "bankrupt_twice", "already_bought",
    "already_sold", "sold_this_round", "certificate_limit", "must_sell", "share_reserved", "presidents_certificate",
    "not_owned", "too_early", "no_exchange", "home_tile_required", "second_tile", "tile_unavailable", "wrong_colour",
    "tile_mismatch", "bad_rotation", "track_off_map", "track_not_kept", "not_connected", "insolvent", "out_of_reach",
    "no_free_slot", "already_tokened", "must_run", "no_such_train", "no_such_track", "repeats_stop", "reenters_hex",
    "ends_in_halt", "no_token", "too_long", "bad_halts", "shared_track", "no_home", "not_joined", "blocked",
    "must_buy_train", "sale_forbidden", "already_declined", "corporation_required",
]  # fmt: skip

# Of `InvalidSetup`. The last two come from the library.
SetupCode = Literal[
    "bad_players", "bad_options", "bad_house_rules", "unknown_revision", "bad_batch", "bad_start", "unknown_bot"
]
