// The baseline's mean and Ledoit-Wolf covariance: BASE-1 to BASE-4.

import { Rejection } from "./input.mjs";
import { cholesky, mirrorFor, reflect, singularValues, solveLower } from "./matrices.mjs";
import { centre, dot, gram, mean, meanRow, subtract, sum, transpose, zeros } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Vector} Vector */
/** @typedef {import("./vectors.mjs").Rows} Rows */
/**
 * @typedef {object} Baseline
 * @property {Vector} mean
 * @property {number} shrinkage
 * @property {(v: Vector) => number} mahalanobis
 */

// With n < d, reflects the rows into their first n coordinates, so that S is an n × n block.
function compress(rows) {
  const n = rows.length;
  if (n >= rows[0].length) return { mirrors: [], short: rows };
  const mirrors = [];
  const short = rows.map((row, i) => {
    const v = row.slice();
    for (const mirror of mirrors) reflect(v, mirror);
    mirrors.push(mirrorFor(v, i));
    reflect(v, mirrors[i]);
    return v.slice(0, n);
  });
  return { mirrors, short };
}

/**
 * @param {Rows} rows Unit rows.
 * @returns {Baseline}
 * @throws {Rejection} If the baseline is singular.
 */
export function fitBaseline(rows) {
  const [n, d] = [rows.length, rows[0].length];
  const { mirrors, short } = compress(centre(rows));
  const size = short[0].length;

  // BASE-2, from the d eigenvalues of S. Rounding can take β below 0, which it never truly is.
  const spectrum = singularValues(short).map((x) => (x * x) / n).concat(zeros(d - size));
  const nu = mean(spectrum);
  const delta = sum(spectrum.map((x) => (x - nu) ** 2));
  const fourthMoment = mean(short.map((y) => dot(y, y) ** 2));
  const beta = Math.max(0, (fourthMoment - dot(spectrum, spectrum)) / n);
  const shrinkage = beta < delta ? beta / delta : 1;
  const ridge = shrinkage * nu;

  // BASE-4
  const largest = (1 - shrinkage) * spectrum[0] + ridge;
  const smallest = (1 - shrinkage) * spectrum[d - 1] + ridge;
  if (largest <= 1e-12 || largest > 1e10 * smallest) throw new Rejection("singular_baseline");

  // BASE-3. Outside the block, Σ is the ridge alone.
  const block = gram(transpose(short)).map((row) => row.map((x) => ((1 - shrinkage) * x) / n));
  const lower = cholesky(block, ridge);
  const mahalanobis = (vector) => {
    const v = vector.slice();
    for (const mirror of mirrors) reflect(v, mirror);
    const inside = solveLower(lower, v);
    return Math.sqrt(dot(inside, inside) + (size < d ? dot(v, v, size) / ridge : 0));
  };
  return { mean: meanRow(rows), shrinkage, mahalanobis }; // BASE-1
}

/**
 * BASE-3: each row's Mahalanobis distance from the baseline's mean.
 * @param {Rows} rows
 * @param {Baseline} baseline
 * @returns {Vector}
 */
export function distances(rows, baseline) {
  return rows.map((row) => baseline.mahalanobis(subtract(row, baseline.mean)));
}

/**
 * The result of the op `baseline`.
 * @param {Rows} rows
 * @param {Baseline} baseline
 * @returns {{mean: Vector, shrinkage: number, distances: Vector}}
 */
export function describeBaseline(rows, baseline) {
  const { shrinkage } = baseline;
  return { mean: baseline.mean, shrinkage, distances: distances(rows, baseline) };
}
