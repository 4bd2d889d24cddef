// Finds what the oldest supported browsers lack in a style sheet or a script, by MDN's compatibility data.

import { createRequire } from "node:module";
import { transformSync } from "esbuild";
import { OLDEST, TARGET } from "../../scripts/oldest-browsers.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The kinds of object that the page handles. A member is judged by its name among these alone. */
const INTERFACES = `AbortSignal Blob CanvasRenderingContext2D Clipboard CompressionStream Crypto CSS
  DecompressionStream Document Element Event HTMLCanvasElement HTMLDialogElement HTMLElement Navigator Node
  PointerEvent ReadableStream Response Storage TextDecoder URL URLSearchParams Window Worker`.split(/\s+/);
const BUILT_INS =
  `Array ArrayBuffer Error Intl JSON Map Math Number Object Promise RegExp Set String TypedArray
  Uint8Array WebAssembly`.split(/\s+/);

const isNoLater = (added, oldest) =>
  typeof added === "string" && added.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/** Whether each oldest browser has a feature, plainly or under a prefix that `isPrefixed` accepts. */
function isSupported({ __compat }, isPrefixed = () => false) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser]]
      .flat()
      .some(
        ({ version_added, version_removed, flags, prefix, alternative_name }) =>
          isNoLater(version_added, oldest) &&
          !isNoLater(version_removed, oldest) &&
          !flags &&
          !alternative_name &&
          (!prefix || isPrefixed(prefix)),
      ),
  );
}

const namesIn = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

const withoutComments = (text, loader) => transformSync(text, { loader, minifyWhitespace: true }).code;

/** Every feature below `tree`, as its name and its data. */
function featuresOf(tree) {
  return Object.entries(tree)
    .filter(([name]) => name !== "__compat")
    .flatMap(([name, feature]) => [...(feature.__compat ? [[name, feature]] : []), ...featuresOf(feature)]);
}

/** Tells the names that some feature has, but no supported one. */
function unsupportedAmong(features) {
  const supported = new Set(features.filter(([, feature]) => isSupported(feature)).map(([name]) => name));
  const known = new Set(features.map(([name]) => name));
  return (name) => known.has(name) && !supported.has(name);
}

const isUnsupportedFunction = unsupportedAmong(featuresOf(css.types));
const isUnsupportedSelector = unsupportedAmong(Object.entries(css.selectors));
const isUnsupportedRule = unsupportedAmong(Object.entries(css["at-rules"]));
const isUnsupportedMember = unsupportedAmong(
  [...INTERFACES.map((name) => api[name]), ...BUILT_INS.map((name) => javascript.builtins[name] ?? {})]
    .flatMap((members) => Object.entries(members))
    .filter(([name]) => name !== "__compat")
    .map(([name, feature]) => [name.replace(/_static$/, ""), feature]),
);
const isUnsupportedClass = unsupportedAmong([...Object.entries(api), ...Object.entries(javascript.builtins)]);

/** esbuild asks for the newest Unicode tables, but `\p{Script=Han}` is far older. */
const SCRIPTS_BY_NAME = { "regexp-unicode-property-escapes": true };

/** Whether esbuild would have to rewrite the text, which the server sends as it is. */
function usesNewerSyntax(text, loader, feature) {
  const rewritten = transformSync(text, { loader, ...feature });
  return rewritten.code !== transformSync(text, { loader }).code || rewritten.warnings.length > 0;
}

export function unsupportedInStyle(source) {
  const text = withoutComments(source, "css");
  const isUnsupportedProperty = (name) =>
    name in css.properties && !isSupported(css.properties[name], (prefix) => text.includes(prefix + name));
  return [
    ...(usesNewerSyntax(text, "css", { supported: { nesting: false } }) ? ["nesting"] : []),
    ...namesIn(text, /[{;]([a-z][a-z-]*):/g).filter(isUnsupportedProperty),
    ...namesIn(text, /(?<![\w-])([a-z][a-z-]*)\(/g).filter(isUnsupportedFunction),
    ...namesIn(text, /:([a-z][a-z-]*)(?=[^;{}]*\{)/g).filter(isUnsupportedSelector),
    ...namesIn(text, /@([a-z-]+)/g).filter(isUnsupportedRule),
  ];
}

export function unsupportedInScript(source) {
  const text = withoutComments(source, "js");
  return [
    ...(usesNewerSyntax(text, "js", { target: TARGET, supported: SCRIPTS_BY_NAME }) ? ["syntax"] : []),
    ...namesIn(text, /(?<!\.)\.(\w+)\(/g).filter(isUnsupportedMember),
    ...namesIn(text, /\b(aria[A-Z]\w+)/g).filter(isUnsupportedMember),
    ...namesIn(text, /\bnew ([A-Z]\w+)/g).filter(isUnsupportedClass),
  ];
}
