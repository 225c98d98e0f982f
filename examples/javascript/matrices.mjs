// Factorisations: Householder reflections, singular values and Cholesky.

import { addScaled, dot, greatest, transpose, unit, zeros } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Vector} Vector */
/** @typedef {import("./vectors.mjs").Rows} Rows */
/** @typedef {{normal: Vector, start: number}} Mirror The normal is zero before `start`. */

/**
 * The reflection that clears the entries of `v` after `start`, and keeps those before it.
 * @param {Vector} v
 * @param {number} start
 * @returns {Mirror}
 */
export function mirrorFor(v, start) {
  const tail = v.map((x, i) => (i < start ? 0 : x));
  if (tail.every((x) => x === 0)) return { normal: tail, start };
  const normal = unit(tail);
  normal[start] += normal[start] < 0 ? -1 : 1;
  return { normal: unit(normal), start };
}

/**
 * Reflects `v` in place.
 * @param {Vector} v
 * @param {Mirror} mirror
 * @returns {void}
 */
export function reflect(v, { normal, start }) {
  addScaled(v, -2 * dot(normal, v, start), normal, start);
}

// Reduces the matrix to a bidiagonal one with the same singular values, and returns its entries:
// the diagonal and the superdiagonal, interleaved.
function bidiagonalise(rows) {
  const a = rows.length >= rows[0].length ? rows.map((row) => row.slice()) : transpose(rows);
  const width = a[0].length;
  const entries = [];
  for (let j = 0; j < width; j++) {
    const { normal } = mirrorFor(a.map((row) => row[j]), j);
    const along = zeros(width);
    for (let i = j; i < a.length; i++) addScaled(along, normal[i], a[i], j);
    for (let i = j; i < a.length; i++) addScaled(a[i], -2 * normal[i], along, j);
    entries.push(a[j][j]);
    if (j + 1 === width) break;
    const mirror = mirrorFor(a[j], j + 1);
    for (let i = j; i < a.length; i++) reflect(a[i], mirror);
    entries.push(a[j][j + 1]);
  }
  return entries;
}

// The number of singular values above x > 0. The tridiagonal matrix with a zero diagonal and these
// entries beside it has the eigenvalues ±σ, so this is its Sturm count below −x.
function countAbove(entries, x) {
  let count = 0;
  let pivot = x;
  for (let i = 0; i < entries.length; i++) {
    pivot = x - (entries[i] * entries[i]) / (pivot || Number.MIN_VALUE);
    if (pivot < 0) count++;
  }
  return count;
}

/**
 * The singular values by bisection. The matrix is never squared, so small ones stay accurate.
 * @param {Rows} rows
 * @returns {Vector} One for each row or column, whichever are fewer, from the highest down.
 */
export function singularValues(rows) {
  const entries = bidiagonalise(rows);
  const bound = 2 * greatest(entries.map(Math.abs));
  return Array.from({ length: (entries.length + 1) / 2 }, (_, index) => {
    let [low, high] = [0, bound];
    for (let step = 0; step < 56; step++) {
      const middle = (low + high) / 2;
      if (countAbove(entries, middle) > index) low = middle;
      else high = middle;
    }
    return low;
  });
}

/**
 * Solves L x = v for a lower triangular L, whose row i has i + 1 entries.
 * @param {Rows} lower
 * @param {Vector} v Entries beyond the size of L are ignored.
 * @returns {Vector}
 */
export function solveLower(lower, v) {
  const x = [];
  lower.forEach((row, i) => x.push((v[i] - dot(x, row)) / row[i]));
  return x;
}

/**
 * The Cholesky factor of a symmetric matrix plus `shift` times the identity.
 * @param {Rows} matrix
 * @param {number} [shift]
 * @returns {Rows | null} Null if that sum is not positive definite.
 */
export function cholesky(matrix, shift = 0) {
  const lower = [];
  for (const [i, row] of matrix.entries()) {
    const x = solveLower(lower, row);
    const pivot = row[i] + shift - dot(x, x);
    if (!(pivot > 0)) return null;
    lower.push([...x, Math.sqrt(pivot)]);
  }
  return lower;
}
