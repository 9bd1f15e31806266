import { fanLayout } from "../layouts/fans.js";
import { fanRules } from "../rules/fans.js";

/** @type {import("../types.js").Game} */
export default { rules: fanRules({ reveal: "redeal" }), layout: fanLayout(18, true), dealt: { t: 3 } };
