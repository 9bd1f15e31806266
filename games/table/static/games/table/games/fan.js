import { fanLayout } from "../layouts/fans.js";
import { fanRules } from "../rules/fans.js";

/** @type {import("../types.js").Game} */
export default { rules: fanRules({ kingsFillGaps: true }), layout: fanLayout(18, false), dealt: { t: 3 } };
