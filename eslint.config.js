import js from "@eslint/js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "srcdoc"];

export default [
  { ignores: ["**/target/"] },
  {
    files: ["*/src/main/resources/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's names.
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Text stays text: build nodes." }))],
    },
  },
];
