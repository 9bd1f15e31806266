import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores(["**/.*/", "dist/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/static/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  // The oldest browsers that we support are in package.json. Of the language, they have ES2022 and a little more or less.
  {
    files: ["**/static/**"],
    extends: [compat.configs["flat/recommended"], esx.configs["flat/restrict-to-es2022"]],
    settings: { lintAllEsApis: true, ignoreConditionalChecks: false },
    rules: {
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-array-prototype-toreversed": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tosorted": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tospliced": ["error", { aggressive: true }],
      "es-x/no-array-prototype-with": ["error", { aggressive: true }],
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": ["error", { object: "AbortSignal", property: "timeout" }, { property: "requestSubmit" }, { property: "checkVisibility" }],
    },
  },
);
