// From the repo's root: tests/node_modules/.bin/eslint -c tests/eslint.config.js FILE...
const globals = `
  AbortSignal Blob URL console document fetch module process require setImmediate setTimeout`.trim().split(" ");
const pageGlobals = `
  Buffer DataTransfer DragEvent File HTMLCanvasElement MessageChannel URLSearchParams WebAssembly __dirname
  PerformanceObserver Response WebGL2RenderingContext addEventListener history indexedDB location navigator open
  performance requestAnimationFrame sessionStorage`.trim().split(/\s+/);
const readOnly = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));
const errors = `
  eqeqeq no-cond-assign no-const-assign no-constant-binary-expression no-dupe-class-members no-dupe-keys
  no-fallthrough no-redeclare no-self-assign no-undef no-unreachable no-unsafe-optional-chaining no-unused-vars
  no-useless-assignment no-useless-escape no-var prefer-const use-isnan valid-typeof`.trim().split(/\s+/);

module.exports = [{
  languageOptions: {
    ecmaVersion: 2022,
    sourceType: "script",
    globals: readOnly(globals),
  },
  rules: {
    ...Object.fromEntries(errors.map((rule) => [rule, "error"])),
    curly: ["error", "multi-line"],
    "max-len": ["error", 120],
  },
}, {
  files: ["app/platform/browser/**", "tests/web/**", "bench/**"],
  languageOptions: {globals: readOnly(pageGlobals)},
  rules: {"no-redeclare": ["error", {builtinGlobals: false}]},
}];
