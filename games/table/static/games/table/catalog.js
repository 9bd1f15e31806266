// Every game's rules and layout.
import { calculationLayout } from "./layouts/calculation.js";
import { clockLayout } from "./layouts/clock.js";
import { fanLayout } from "./layouts/fans.js";
import { gardenLayout } from "./layouts/garden.js";
import { CALCULATION } from "./rules/calculation.js";
import { FLOWER_GARDEN, GRANDFATHERS_CLOCK } from "./rules/columns.js";
import { fanRules } from "./rules/fans.js";
/** @import { Game } from "./types.js" */

/** @type {Record<string, Game>} */
export const GAMES = {
  calculation: { rules: CALCULATION, layout: calculationLayout, dealt: 0 },
  fan: { rules: fanRules({ kingsFillGaps: true }), layout: fanLayout(18, false), dealt: 3 },
  trefoil: { rules: fanRules({ reveal: "redeal" }), layout: fanLayout(16, true), dealt: 3 },
  "la-belle-lucie": { rules: fanRules({ reveal: "redeal" }), layout: fanLayout(18, true), dealt: 3 },
  "grandfathers-clock": { rules: GRANDFATHERS_CLOCK, layout: clockLayout, dealt: 5 },
  "flower-garden": { rules: FLOWER_GARDEN, layout: gardenLayout, dealt: 6 },
};
