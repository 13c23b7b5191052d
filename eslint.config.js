import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "release", "target", "test-results"] },
  js.configs.recommended,
  { files: ["static/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    // Tests run in Node, and hand some of their functions to the page.
    files: ["tests/**/*.js", "*.config.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    // Playwright finds a fixture's needs by destructuring, even when it has none.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
  { files: ["tests/bench/*.js"], languageOptions: { globals: { probe: "readonly" } } },
];
