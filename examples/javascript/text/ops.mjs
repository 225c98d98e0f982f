// The ops on text, in the form of the table in ../ops.mjs.

import { isAbsent } from "../input.mjs";
import { embed } from "./embed.mjs";
import { likeLength } from "./excerpts.mjs";
import { profileText } from "./profile.mjs";
import { segment } from "./segment.mjs";

/** @typedef {Record<string, import("../ops.mjs").Op>} Ops */

/** @type {Ops} */
export const SEGMENT_OPS = {
  segment: {
    uses: (args) => ({
      text: "text",
      ...(isAbsent(args.segmenter) ? {} : { segmenter: "segmenter" }),
    }),
    run: ({ text, segmenter }) => ({ segments: segment(text, segmenter) }),
  },
  like_length: {
    uses: () => ({ segments: "texts", texts: "segmented" }),
    run: ({ segments, texts }) => likeLength(segments, texts),
  },
};

/**
 * @param {(model: object) => Promise<import("./embed.mjs").Model>} load Loads a frame's model.
 * @returns {Ops} The ops that need a model.
 */
export function modelOps(load) {
  return {
    embed: {
      uses: () => ({ texts: "texts", model: "object" }),
      run: async ({ texts, model }) => ({ embeddings: await embed(texts, await load(model)) }),
    },
    profile_text: {
      uses: () => ({ text: "text", frame: "object" }),
      run: ({ text, frame }) => profileText(text, frame, load),
    },
  };
}
