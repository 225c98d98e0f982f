// Validation of arguments: IN-1, SUM-11, TEXT-3 and LEN-5.

import { isBlank } from "./text/characters.mjs";
import { SEGMENTERS } from "./text/segmenters.mjs";
import { unit } from "./vectors.mjs";

/** The coordinates of a profile, in the order of SCA-1. */
export const COORDINATES = ["novelty", "breadth", "integration"];

/** Invalid input, with its code from IN-1. */
export class Rejection extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @type {(value: unknown) => boolean} WIRE-1: null counts as absent. */
export const isAbsent = (value) => value === undefined || value === null;

/** @type {(value: unknown) => boolean} Whether the value is a JSON object. */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isNumber = (value) => typeof value === "number";
const isArrayOf = (value, isItem) => Array.isArray(value) && value.every(isItem);
const isProfile = (value) => isObject(value) && COORDINATES.every((c) => isNumber(value[c]));
const allFinite = (numbers) => numbers.every(Number.isFinite);
const coordinatesOf = (profile) => COORDINATES.map((c) => profile[c]);

// Whether the test holds for any key or scalar within a JSON value.
function anyLeaf(value, test) {
  if (typeof value !== "object" || value === null) return test(value);
  return Object.entries(value).some(([key, item]) => test(key) || anyLeaf(item, test));
}

// In order of precedence. The last two codes, too_large and singular_baseline, come from the ops.
const CODES = [
  "malformed",
  "empty",
  "ragged",
  "non_finite",
  "dimension_mismatch",
  "zero_vector",
  "invalid_tau",
  "out_of_range",
  "small_reference",
];

// The tests of a type that is one number, given the test of its range.
const numberType = (isOutOfRange) => ({
  malformed: (x) => !isNumber(x),
  non_finite: (x) => !Number.isFinite(x),
  out_of_range: isOutOfRange,
});

// Each type's test for each of its faults. A test runs only if no argument has an earlier fault.
// Its second parameter holds all of the op's arguments of the type "rows", and its third holds
// every argument by name.
const TYPES = {
  protocol: {
    malformed: (version) => version !== 1,
  },
  rows: {
    malformed: (rows) => !isArrayOf(rows, (row) => isArrayOf(row, isNumber)),
    empty: (rows) => rows.length === 0 || rows.some((row) => row.length === 0),
    ragged: (rows) => rows.some((row) => row.length !== rows[0].length),
    non_finite: (rows) => !rows.every(allFinite),
    dimension_mismatch: (rows, [first]) => rows[0].length !== first[0].length,
    zero_vector: (rows) => rows.some((row) => row.every((x) => x === 0)),
  },
  row: {
    malformed: (row) => TYPES.rows.malformed([row]),
    empty: (row) => TYPES.rows.empty([row]),
    non_finite: (row) => TYPES.rows.non_finite([row]),
    dimension_mismatch: (row, allRows) => TYPES.rows.dimension_mismatch([row], allRows),
    zero_vector: (row) => TYPES.rows.zero_vector([row]),
  },
  tau: {
    malformed: (tau) => !isNumber(tau),
    non_finite: (tau) => !Number.isFinite(tau),
    invalid_tau: (tau) => tau <= 0 || tau >= 1,
  },
  qualities: {
    malformed: (qualities) => !isArrayOf(qualities, isNumber),
    empty: (qualities) => qualities.length === 0,
    non_finite: (qualities) => !allFinite(qualities),
    dimension_mismatch: (qualities, [embeddings]) => qualities.length !== embeddings.length,
    out_of_range: (qualities) => qualities.some((q) => q < 1e-9 || q > 1e9),
  },
  profile: {
    malformed: (profile) => !isProfile(profile),
    non_finite: (profile) => !allFinite(coordinatesOf(profile)),
    out_of_range: (profile) => coordinatesOf(profile).some((x) => Math.abs(x) > 1e9),
  },
  reference: {
    malformed: (profiles) => !isArrayOf(profiles, isProfile),
    empty: (profiles) => profiles.length === 0,
    non_finite: (profiles) => profiles.some(TYPES.profile.non_finite),
    out_of_range: (profiles) => profiles.some(TYPES.profile.out_of_range),
    small_reference: (profiles) => profiles.length < 3,
  },
  count: numberType((k) => !Number.isInteger(k) || k < 1 || k > 1e9),
  fraction: numberType((x) => x < 0 || x > 1),
  cosine: numberType((x) => Math.abs(x) > 1),
  low: numberType((low, _, { high }) => TYPES.cosine.out_of_range(low) || low > high),
  cosines: {
    malformed: (cosines) => !isArrayOf(cosines, isNumber),
    empty: (cosines) => cosines.length === 0,
    non_finite: (cosines) => !allFinite(cosines),
    out_of_range: (cosines) => cosines.some(TYPES.cosine.out_of_range),
  },
  flags: {
    malformed: (flags) => !isArrayOf(flags, (flag) => typeof flag === "boolean"),
    empty: (flags) => flags.length === 0,
    dimension_mismatch: (flags, [embeddings]) => flags.length !== embeddings.length,
  },
  entries: {
    // SUM-11: these are not rows. There may be none, and one may be all zeros.
    malformed: (entries) => !isArrayOf(entries, (e) => isArrayOf(e, isNumber) && e.length === 3),
    non_finite: (entries) => !entries.every(allFinite),
    out_of_range: (entries) => entries.flat().some(TYPES.fraction.out_of_range),
  },
  text: {
    malformed: (text) => typeof text !== "string" || text.includes("\0") || !text.isWellFormed(),
    empty: isBlank,
  },
  texts: {
    malformed: (texts) => !Array.isArray(texts) || texts.some(TYPES.text.malformed),
    empty: (texts) => texts.length === 0 || texts.some(isBlank),
  },
  segmented: {
    malformed: (texts) => !Array.isArray(texts) || texts.some(TYPES.texts.malformed),
    empty: (texts) => texts.length === 0 || texts.some(TYPES.texts.empty),
  },
  segmenter: {
    malformed: (value) => !isObject(value) || !SEGMENTERS.has(value.name) || !isNumber(value.words),
    out_of_range: ({ words }) => !Number.isInteger(words) || words < 1 || words > 100_000,
  },
  object: {
    malformed: (value) => !isObject(value),
  },
  json: {
    // HASH-1: null is a value, and a lone surrogate is not text.
    malformed: (value) =>
      value === undefined || anyLeaf(value, (x) => typeof x === "string" && !x.isWellFormed()),
    non_finite: (value) => anyLeaf(value, (x) => isNumber(x) && !Number.isFinite(x)),
  },
};

// VEC-1
function scaled(value, type) {
  if (type === "row") return unit(value);
  return type === "rows" ? value.map(unit) : value;
}

/**
 * Validates the arguments that an op uses, and returns them with rows scaled to length 1 (VEC-1).
 * @param {Record<string, string>} types The type of each argument to examine.
 * @param {Record<string, any>} args
 * @returns {Record<string, any>}
 * @throws {Rejection} With the first code that applies to any argument.
 */
export function readArguments(types, args) {
  const used = Object.entries(types);
  const allRows = used.filter(([, type]) => type === "rows").map(([name]) => args[name]);
  for (const code of CODES) {
    if (used.some(([name, type]) => TYPES[type][code]?.(args[name], allRows, args))) {
      throw new Rejection(code);
    }
  }
  return Object.fromEntries(used.map(([name, type]) => [name, scaled(args[name], type)]));
}
