// Typesets with MathJax. Usage: node typeset.cjs NODE_MODULES < [[tex, display], ...]
const fs = require("node:fs");
const path = require("node:path");

const load = (name) => require(path.join(process.argv[2], "@mathjax", `${name}.js`));
const source = (name) => load(`src/cjs/${name}`);

// Without "noundefined", so that an unknown macro is an error.
const PACKAGES = {
  base: "Base",
  ams: "Ams",
  boldsymbol: "Boldsymbol",
  cancel: "Cancel",
  color: "Color",
  configmacros: "ConfigMacros",
  mathtools: "Mathtools",
  textmacros: "TextMacros",
};
// Each formula is typeset, cached and tested alone, so none may depend on another.
const SHARED_STATE =
  /\\(?:(?:re)?new[a-z]+|[gex]?def|let|Declare[A-Za-z]+|definecolor|mathtoolsset|usetagform|eqref|ref)(?![a-zA-Z])/;
const MAX_LENGTH = 20000;

const { mathjax } = source("mathjax");
for (const [folder, name] of Object.entries(PACKAGES)) {
  source(`input/tex/${folder}/${name}Configuration`);
}
const adaptor = source("adaptors/liteAdaptor").liteAdaptor();
source("a11y/assistive-mml").AssistiveMmlHandler(source("handlers/html").RegisterHTMLHandler(adaptor));

const input = new (source("input/tex").TeX)({
  packages: Object.keys(PACKAGES),
  macros: { bm: ["\\boldsymbol{#1}", 1] },
  maxBuffer: 2 * MAX_LENGTH,
  formatError(_, error) {
    throw error;
  },
});
let plain = "";
input.postFilters.add(({ data }) => {
  plain = plainText(data.root);
  data.root.walkTree((node) => {
    for (const name of ["data-latex", "data-latex-item", "id"]) node.attributes?.unset(name);
  });
});
const output = new (source("output/chtml").CHTML)({
  fontData: load("mathjax-tex-font/cjs/chtml").MathJaxTexFont,
  fontURL: "fonts",
  adaptiveCSS: false,
  matchFontHeight: false,
});
const document = mathjax.document("", { InputJax: input, OutputJax: output });
const stylesheet = adaptor.cssText(output.styleSheet(document));

// What a heading shows in the table of contents, and a sentence in search results.
function plainText(node) {
  if (node.isToken) {
    const text = node.getText().replace(/[\u2061-\u2064]/g, "");
    return /^[=<>≤≥≠≈∈+]$/.test(text) ? ` ${text} ` : text;
  }
  const parts = node.childNodes.map((child) => (child ? plainText(child) : ""));
  const grouped = parts.map((part) => (/[ +−/]/.test(part) ? `(${part.trim()})` : part));
  if (node.kind === "mfrac") return grouped.join("/");
  if (node.kind === "msqrt") return `√${grouped[0]}`;
  if (node.kind === "mtable") return parts.join("; ");
  if (node.kind === "mtr") return parts.join(" ");
  if (!node.isKind("msubsup")) return parts.join("");
  const [below, above] = node.kind === "msup" ? ["", parts[1]] : [parts[1], parts[2] ?? ""];
  return parts[0] + script(below, "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙ", "") + script(above, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏˡᵐⁿᵀ", "^");
}

function script(text, small, marker) {
  const letters = [...text.replaceAll(" ", "")].map((c) => small["0123456789+−ijklmn⊤".indexOf(c)]);
  return letters.every(Boolean) ? letters.join("") : marker + text;
}

function typeset([tex, display]) {
  try {
    if (tex.length > MAX_LENGTH) throw new Error(`it has over ${MAX_LENGTH} characters`);
    const shared = tex.match(SHARED_STATE);
    if (shared) throw new Error(`${shared[0]} is not available, as each formula stands alone`);
    input.reset();
    const html = adaptor.outerHTML(document.convert(tex, { display }));
    return { html, plain, error: "" };
  } catch (error) {
    return { html: "", plain: "", error: error.message };
  }
}

const formulas = JSON.parse(fs.readFileSync(0, "utf8")).map(typeset);
process.stdout.write(JSON.stringify({ formulas, stylesheet }));
