import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["standalone/target"] },
  js.configs.recommended,
  {
    files: ["page/**", "studio/**", "standalone/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
