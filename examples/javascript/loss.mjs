// What a summary loses of its source: LOSS-1 to LOSS-5.

import { profile } from "./profile.mjs";
import { scalars } from "./scalars.mjs";
import { dot, meanRow, norm, subtract } from "./vectors.mjs";

/** @typedef {import("./vectors.mjs").Rows} Rows */

// LOSS-2
function scalarLoss(source, summary, reference) {
  if (!reference) return { delta: null, relative: null };
  const whole = scalars(source, reference).minmax;
  const delta = whole - scalars(summary, reference).minmax;
  return { delta, relative: whole === 0 ? null : delta / whole };
}

// LOSS-3
function directionOf(a, b) {
  return norm(a) <= 1e-6 || norm(b) <= 1e-6 ? 0 : dot(a, b) / (norm(a) * norm(b));
}

// LOSS-5
function signature(loss, direction) {
  if (loss === null) return "unclassified";
  if (Math.abs(loss) <= 0.25 && direction > 0.9) return "faithful";
  if (loss > 0.25 && loss <= 0.75 && direction > 0.8) return "partial";
  if (loss > 0.75 && direction > 0.4) return "lossy";
  if (loss > 0.75 && direction < 0) return "off_topic";
  return "unclassified";
}

/**
 * The result of the op `summary_loss`.
 * @param {Rows} sourceRows Unit rows.
 * @param {Rows} summaryRows Unit rows.
 * @param {import("./baseline.mjs").Baseline} baseline
 * @param {number} tau
 * @param {import("./profile.mjs").Profile[]} [reference]
 * @returns {object}
 */
export function summaryLoss(sourceRows, summaryRows, baseline, tau, reference) {
  const source = profile(sourceRows, baseline, tau);
  const summary = profile(summaryRows, baseline, tau);
  const [sourceMean, summaryMean] = [meanRow(sourceRows), meanRow(summaryRows)];
  const { delta, relative } = scalarLoss(source, summary, reference);
  const direction = directionOf(sourceMean, summaryMean);
  return {
    delta_novelty: source.novelty - summary.novelty, // LOSS-1
    delta_breadth: source.breadth - summary.breadth,
    delta_integration: source.integration - summary.integration,
    delta_quanta: source.quanta - summary.quanta,
    delta_scalar: delta,
    relative_delta_scalar: relative,
    direction,
    drift: baseline.mahalanobis(subtract(sourceMean, summaryMean)), // LOSS-4
    signature: signature(relative, direction),
  };
}
