// A link to hand to another device: to copy, or to scan.

/** @import { Loads } from "./table/loads.js" */
import { ask } from "./account.js";
import { fromSvg, h } from "./dom.js";
import { t } from "./language.js";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/**
 * @param {Loads} loads
 * @param {string} label
 * @param {string} link
 */
export function qrCode(loads, label, link) {
  const draw = async () => fromSvg(await ask("POST", "qr-codes", { json: { link } }));
  const { value, error, loading } = loads.get(`QR code ${label}`, link, draw);
  if (error) return h("p.quiet", null, t("There is no QR code: {reason}", { reason: error }));
  return [
    h("div.qr", { role: "img", "aria-label": t("QR code: {link}", { link: label }) }, !loading && value),
    LOOPBACK.includes(location.hostname) &&
      h("small", null, t("This address works only on this computer. For others, open the page by its network address.")),
  ];
}
