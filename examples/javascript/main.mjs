// The semgauge standard, version 1, for Node 20 with no dependencies.
// Check it with: semgauge check -- node examples/javascript/main.mjs

import { OPS } from "./ops.mjs";
import { serve } from "./wire.mjs";

await serve(OPS, process.stdin, process.stdout);
