// The layers of the checksum that compare rows: SUM-1 to SUM-4.

import { ALLOWANCE, order } from "./order.mjs";
import { dot, greatest } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Rows} Rows */
/** @typedef {import("./vectors.mjs").Vector} Vector */

const reaches = (cosine, bound) => cosine >= bound - ALLOWANCE;
const cosinesWith = (row, others) => others.map((other) => dot(row, other));

// SUM-1
function driftOf(cosine, low, high) {
  if (reaches(cosine, high)) return "held";
  return reaches(cosine, low) ? "ambiguous" : "drifted";
}

// SUM-2
function overlapOf(source, summary, corpus, k) {
  const count = Math.min(k, Math.floor(corpus.length / 2));
  if (count === 0) return null;
  const neighbours = (text) => order(cosinesWith(text, corpus), count);
  const ofSource = new Set(neighbours(source));
  return neighbours(summary).filter((i) => ofSource.has(i)).length / count;
}

// SUM-3
function ranksOf(text, corpus, queries) {
  return queries.map((query) => {
    const own = dot(query, text);
    return 1 + cosinesWith(query, corpus).filter((cosine) => cosine - own > ALLOWANCE).length;
  });
}

// SUM-4
function matchClaims(claims, segments, match) {
  const cosines = claims.map((claim) => cosinesWith(claim, segments));
  const highest = cosines.map(greatest);
  return {
    claim_cosines: highest,
    nearest: cosines.map((scores) => order(scores, 1)[0]),
    survived: highest.map((cosine) => reaches(cosine, match)),
  };
}

/**
 * The result of the op `checksum_layers`.
 * @param {{source: Vector, summary: Vector, corpus: Rows, queries: Rows, claims: Rows,
 *   segments: Rows, k: number, low: number, high: number, match: number}} args With unit rows.
 * @returns {object}
 */
export function layers(args) {
  const { source, summary, corpus, queries, claims, segments, k, low, high, match } = args;
  const cosine = dot(source, summary);
  const ranks = ranksOf(source, corpus, queries);
  return {
    cosine,
    drift: driftOf(cosine, low, high),
    overlap: overlapOf(source, summary, corpus, k),
    ranks,
    rank_deltas: ranksOf(summary, corpus, queries).map((rank, i) => rank - ranks[i]),
    ...matchClaims(claims, segments, match),
  };
}
