// Determinantal selection: DPP-1 to DPP-6.

import { distances } from "./baseline.mjs";
import { Rejection } from "./input.mjs";
import { cholesky } from "./matrices.mjs";
import { dot, gram, greatest, mean, sum } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Rows} Rows */
/** @typedef {{selected: number[], log_det: number, volume: number}} Selection */

const EPSILON = 1e-9;
const MOST_EXHAUSTIVE_ROWS = 12;

/**
 * DPP-1.
 * @param {Rows} rows Unit rows.
 * @param {import("./baseline.mjs").Baseline} baseline
 * @returns {number[]}
 */
export function qualitiesFrom(rows, baseline) {
  const lengths = distances(rows, baseline);
  const middle = mean(lengths);
  const deviation = Math.sqrt(mean(lengths.map((x) => (x - middle) ** 2)));
  if (deviation <= 1e-6 * Math.max(1, middle)) return lengths.map(() => 1);
  return lengths.map((x) => Math.exp((x - middle) / deviation));
}

// DPP-2: the matrix G.
function similarities(rows) {
  return gram(rows).map((row, i) => row.map((x, j) => (i === j ? 1 : Math.max(0, x))));
}

// DPP-4 and DPP-5, by the identity of DPP-7.
function selection(selected, volume, qualities) {
  const logQuality = sum(selected.map((i) => Math.log(qualities[i])));
  return { selected, log_det: 2 * logQuality + volume, volume };
}

/**
 * DPP-3. The pivots are those of a Cholesky factorisation that grows by a column with each pick.
 * @param {Rows} rows
 * @param {number[]} qualities
 * @returns {Selection & {qualities: number[], kernel: Rows}}
 */
export function greedy(rows, qualities) {
  const g = similarities(rows);
  const pivots = rows.map(() => 1);
  const factor = rows.map(() => []);
  const selected = [];
  let volume = 0;
  for (;;) {
    const gains = pivots.map((p, i) => (p > EPSILON ? Math.log(qualities[i] ** 2 * p) : -Infinity));
    const highest = greatest(gains);
    if (selected.length > 0 && highest <= EPSILON) break;
    const pick = gains.findIndex((gain) => gain >= highest - EPSILON);
    const root = Math.sqrt(pivots[pick]);
    selected.push(pick);
    volume += Math.log(pivots[pick]);
    pivots[pick] = 0;
    // Pivots never rise, so a segment that is no longer a candidate needs no update.
    for (let i = 0; i < rows.length; i++) {
      if (pivots[i] <= EPSILON) continue;
      const entry = (g[pick][i] - dot(factor[pick], factor[i])) / root;
      factor[i].push(entry);
      pivots[i] -= entry * entry;
    }
  }
  const kernel = g.map((row, i) => row.map((x, j) => qualities[i] * qualities[j] * x));
  return { qualities, kernel, ...selection(selected, volume, qualities) };
}

// The ascending sets of `size` indices in [from, count), in dictionary order.
function* subsets(count, size, from = 0) {
  if (size === 0) {
    yield [];
    return;
  }
  for (let first = from; first + size <= count; first++) {
    for (const rest of subsets(count, size - 1, first + 1)) yield [first, ...rest];
  }
}

/**
 * DPP-6.
 * @param {Rows} rows
 * @param {number[]} qualities
 * @returns {Selection}
 * @throws {Rejection} If there are too many rows.
 */
export function exhaustive(rows, qualities) {
  if (rows.length > MOST_EXHAUSTIVE_ROWS) throw new Rejection("too_large");
  const g = similarities(rows);
  const feasible = [];
  for (let size = 1; size <= rows.length; size++) {
    for (const set of subsets(rows.length, size)) {
      const block = set.map((i) => set.map((j) => g[i][j]));
      // Every eigenvalue is above ε exactly when G_S − ε I is positive definite.
      if (!cholesky(block, -EPSILON)) continue;
      const volume = 2 * sum(cholesky(block).map((row, i) => Math.log(row[i])));
      feasible.push(selection(set, volume, qualities));
    }
  }
  const highest = greatest(feasible.map((candidate) => candidate.log_det));
  return feasible.find((candidate) => candidate.log_det >= highest - EPSILON);
}
