import js from "@eslint/js";

const NO_MARKUP = "Build elements with elements.js, so that names stay text.";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks this, and knows the browser's names.
      complexity: ["error", 10],
      "max-lines-per-function": ["error", { max: 50, skipComments: true, skipBlankLines: true }],
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: NO_MARKUP })),
      ],
    },
  },
];
