import js from "@eslint/js";
import globals from "globals";

import exempt from "./tests/typing/exempt.json" with { type: "json" };

export default [
  { ignores: [".venv", "build", "dist", ...exempt] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["api/**"], languageOptions: { globals: globals.node } },
  { files: ["api/**/*.js", "tests/browser/*.js"], languageOptions: { globals: globals.browser } },
];
