// The canonical hash: HASH-1.

import { createHash } from "node:crypto";

// JSON.stringify writes numbers and strings as RFC 8785 does, and the default sort is by UTF-16
// code units. Objects are joined here because JavaScript would put integer keys first.
function canonical(value) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const member = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member).join(",")}}`;
}

/**
 * @param {unknown} value A JSON value with finite numbers and no lone surrogate.
 * @returns {string}
 */
export function hash(value) {
  return `sha256:${createHash("sha256").update(canonical(value), "utf8").digest("hex")}`;
}
