// The commands that run a query in DuckDB or Polars, and write its result to `out`.
import { NODE, quote } from '../shell.ts';
import type { Workspace } from './workspace.ts';

export const SALES_TYPES = "types={date: 'VARCHAR', amount: 'DECIMAL(9,2)'}";

export function formatDuckDbCopy(query: string, outputOptions = "header false, quote ''"): string {
  return `COPY (${query}) TO 'out' (format csv, ${outputOptions})`;
}

export function formatDuckDbCommand(workspace: Workspace, statement: string): string {
  return `${NODE} ./${workspace.declareNodePeers()}/duckdb.mjs ${quote(statement)}`;
}

/** Returns the path of a program from conda-forge, which is installed when a command first names it. */
export function declareCondaProgram(workspace: Workspace, packageName: string, program: string): string {
  const command = `micromamba create -y -q -p "$OUT" -c conda-forge ${packageName}`;
  return `./${workspace.declareFile(`conda-${packageName}`, command, { usesNetwork: true })}/bin/${program}`;
}

/** `statement` is Python, in which `pl` is Polars. */
export function formatPolarsCommand(workspace: Workspace, statement: string): string {
  return `${declareCondaProgram(workspace, 'polars', 'python')} -c ${quote(`import polars as pl\n${statement}`)}`;
}
