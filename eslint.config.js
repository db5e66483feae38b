import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "array-callback-return": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      // Globals that are easily taken for a local which was never declared.
      "no-restricted-globals": [
        "error",
        "close",
        "closed",
        "event",
        "length",
        "name",
        "open",
        "origin",
        "status",
        "top",
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements.",
        })),
      ],
      "no-var": "error",
      "no-warning-comments": [
        "error",
        { terms: ["@ts-nocheck", "@ts-ignore", "{any}"], location: "anywhere" },
      ],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["casino/**", "templates/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["casino/play/**"],
    ignores: ["**/receipt/check.js"], // which reads its own faults, and nothing of the server's
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name='message']",
          message: "A player reads `explain(error)`.",
        },
        {
          selector:
            "CallExpression[callee.name=/^(h|button|field|choice|heading|toast|announce|tell)$/]" +
            " > Literal[value=/^[A-Z][a-z]+( [a-z]|[.?!]?$)/]",
          message: "A player's words come from the catalogue: docs/languages.md.",
        },
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
