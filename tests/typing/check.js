// `tsc`, without its findings in the files of exempt.json, which have no types. tsc itself cannot leave out a file
// that another imports.

import path from "node:path";
import ts from "typescript";

import exempt from "./exempt.json" with { type: "json" };

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(fileNames, options);
const untyped = new Set(exempt.map((name) => path.resolve(name)));
const checked = program
  .getSourceFiles()
  .filter(({ fileName }) => fileNames.includes(fileName) && !untyped.has(path.resolve(fileName)));
const findings = [
  ...errors,
  ...program.getOptionsDiagnostics(),
  ...checked.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
];

process.stdout.write(ts.formatDiagnostics(findings, ts.createCompilerHost(options)));
console.log(`${findings.length} type errors in ${checked.length} files`);
process.exitCode = findings.length ? 1 : 0;
