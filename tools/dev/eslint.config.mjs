import js from "@eslint/js";
import globals from "globals";

const BROWSER_FILES = ["tools/*/page/**"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: BROWSER_FILES.map((folder) => `${folder}/*.{js,mjs}`), languageOptions: { globals: globals.browser } },
  { ignores: BROWSER_FILES, languageOptions: { globals: globals.node } },
];
