// Makes the page that Stipple fills in: `node bundle.js OUT.html`. Its title and parts stay open.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The packages whose code is in the page. */
const SHIPPED = ["@sparkjsdev/spark", "three", "fflate"];

function bundled(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2020",
    legalComments: "none",
    logLevel: "error",
    write: false,
  });
  return outputFiles[0].text;
}

function notice(name) {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  const licence = readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim();
  return `${name} ${version}\n\n${licence}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const start = bundled("start.js");
const style = bundled("page.css");
const viewer = gzipSync(bundled("viewer.js"), { level: 9 }).toString("base64");
// A blob: address names what the page itself has made, and so never the network.
const policy = [
  "default-src 'none'",
  `script-src ${hash(start)} blob: 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "img-src blob: data:",
  "connect-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const fills = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  style: `<style>${style}</style>`,
  notices: SHIPPED.map(notice).join("\n\n\n"),
  viewer: `<script type="text/plain" data-part="viewer">${viewer}</script><script>${start}</script>`,
};
writeFileSync(
  process.argv[2],
  readFileSync("page.html", "utf8").replace(/<!--(\w+)-->/g, (gap, name) => fills[name] ?? gap),
);
