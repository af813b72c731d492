import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["tests/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["src/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket", "eval"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Titles, names and notes stay text.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: [
            "ExportDefaultDeclaration",
            "ExportSpecifier",
            "ImportNamespaceSpecifier",
            "ExportNamedDeclaration > VariableDeclaration[kind='let']",
            "TemplateElement[value.raw=/\\n/]",
          ].join(", "),
          message: "crates/web/src/script.rs cannot join this.",
        },
      ],
    },
  },
];
