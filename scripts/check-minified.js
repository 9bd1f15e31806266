// Fails if rjsmin changes what a script means. It does so to a template literal inside another, for one.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parse } from "acorn";
import ts from "typescript";

const MINIFY = "import json, sys, rjsmin; json.dump([rjsmin.jsmin(code) for code in json.load(sys.stdin.buffer)], sys.stdout)";

/** @param {string} code @returns {string} its syntax tree, less the places in the text */
function treeOf(code) {
  const tree = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  return JSON.stringify(tree, (key, value) => (key === "start" || key === "end" ? undefined : value));
}

const { rootDirs } = ts.readConfigFile("tsconfig.json", ts.sys.readFile).config.compilerOptions;
const paths = rootDirs.flatMap((/** @type {string} */ folder) => ts.sys.readDirectory(folder, [".js"]));
const sources = paths.map((path) => readFileSync(path, "utf8"));
const minified = JSON.parse(execFileSync("python", ["-c", MINIFY], { input: JSON.stringify(sources), encoding: "utf8" }));
for (const [index, path] of paths.entries()) {
  if (treeOf(sources[index]) === treeOf(minified[index])) continue;
  console.error(`${path} is another program once it is minified.`);
  process.exitCode = 1;
}
