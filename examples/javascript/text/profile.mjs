// The profile document of a text: FRAME-1 to FRAME-3.

import { fitBaseline } from "../baseline.mjs";
import { hash } from "../hash.mjs";
import { profileOf } from "../profile.mjs";
import { findQuanta } from "../quanta.mjs";
import { scalars } from "../scalars.mjs";
import { sil } from "../sil.mjs";
import { embed } from "./embed.mjs";
import { likeLength } from "./excerpts.mjs";
import { segment } from "./segment.mjs";

// What a frame's own texts give, by the frame's hash.
const prepared = new Map();

function measure(rows, baseline, tau) {
  const quanta = findQuanta(rows, tau);
  return { quanta, profile: profileOf(rows, quanta, baseline) };
}

async function prepare(frame, model) {
  const baselineRows = await embed(frame.baseline, model);
  return { baselineRows, baseline: fitBaseline(baselineRows), rowOf: new Map() };
}

// FRAME-3: the segments of each text of the reference set, or null if there is none.
function referenceTexts(segments, frame) {
  const split = (texts) => texts.map((text) => segment(text, frame.segmenter));
  if (!frame.like_length_texts) return frame.reference && split(frame.reference);
  const { excerpts, ranked } = likeLength(segments, split(frame.like_length_texts));
  return ranked ? excerpts : null;
}

// Excerpts of different lengths share segments, so each one's row is kept.
async function referenceSet(texts, model, { baseline, rowOf }, tau) {
  const missing = [...new Set(texts.flat()).difference(rowOf)];
  for (const [i, row] of (await embed(missing, model)).entries()) rowOf.set(missing[i], row);
  return texts.map((text) => measure(text.map((s) => rowOf.get(s)), baseline, tau).profile);
}

/**
 * The result of the op `profile_text`.
 * @param {string} text
 * @param {object} frame A frame document.
 * @param {(model: object) => Promise<import("./embed.mjs").Model>} load
 * @returns {Promise<object>}
 */
export async function profileText(text, frame, load) {
  const { hash: name, ...settings } = frame;
  if (name !== hash(settings)) throw new Error("the frame's hash is not that of its contents");
  const segments = segment(text, frame.segmenter);
  const model = await load(frame.model);
  if (!prepared.has(name)) prepared.set(name, await prepare(frame, model));
  const known = prepared.get(name);
  const rows = await embed(segments, model);
  const { quanta, profile } = measure(rows, known.baseline, frame.tau);
  const { count, centroids, labels, ...structure } = quanta.description;
  const texts = referenceTexts(segments, frame);
  const placed = texts && scalars(profile, await referenceSet(texts, model, known, frame.tau));
  return {
    format: "semgauge.profile",
    format_version: 1,
    frame: name,
    s_minmax: placed?.minmax ?? null,
    s_rank: placed?.rank ?? null,
    ...profile,
    ...structure,
    ...sil(rows, known.baselineRows),
    labels,
  };
}
