// Runs bytecode.py under Pyodide: node bytecode.mjs PYODIDE_FOLDER SCRATCH_FOLDER
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, scratch] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/scratch", scratch);
  pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
} catch (error) {
  // Uncaught, it would be printed with a line of Pyodide's script, which is a megabyte long.
  console.error(error.message);
  process.exitCode = 1;
}
