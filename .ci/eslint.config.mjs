import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const LESSON = "replayer/lessons/page";
const NOTEBOOK = "site/docs/assets/checker";
// A browser that does not know these loses nothing that matters.
const HARMLESS = ["font-variant-emoji", "forced-color-adjust", "outline", "user-select"];
const forbidden = (selector, message) => ({ selector, message });

/** The rules for a folder's styles: only what browsers had in 2022, and what is listed. */
const styles = (folder, { properties = [], functions = [], selectors = [] } = {}) => ({
  files: [`${folder}/**/*.css`],
  plugins: { css },
  language: "css/css",
  rules: {
    "css/no-empty-blocks": "error",
    "css/no-invalid-at-rules": "error",
    // Container queries are in Safari 16 and Chrome 105, though Firefox had them only in 2023.
    "css/use-baseline": [
      "error",
      {
        available: 2022,
        allowAtRules: ["container"],
        allowProperties: ["container", ...HARMLESS, ...properties],
        allowFunctions: functions,
        allowSelectors: selectors,
      },
    ],
  },
});

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: [`${LESSON}/**/*.js`],
    rules: {
      "no-restricted-syntax": [
        "error",
        forbidden(
          "ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, " +
            "ExportAllDeclaration, ExportNamedDeclaration[declaration=null]",
          "linking.py knows only `import { name }` and `export` before a declaration.",
        ),
        forbidden("TemplateLiteral TemplateLiteral", "rjsmin misreads a nested template."),
        forbidden("Literal[regex.pattern=/\\(\\?<[=!]/]", "Safari 16.0 cannot look behind."),
      ],
    },
  },
  styles(LESSON),
  {
    files: [`${NOTEBOOK}/**/*.js`],
    plugins: { compat },
    settings: {
      browsers: ["safari 16.4", "ios_saf 16.4", "chrome 112", "firefox 121"],
      lintAllEsApis: true,
    },
    rules: { "compat/compat": "error" },
  },
  // All of those browsers have what is allowed here; `mask` has its prefixed twin.
  styles(NOTEBOOK, {
    properties: ["mask", "accent-color", "resize"],
    functions: ["color-mix"],
    selectors: ["has"],
  }),
];
