import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { quote, ROOT, runShell, type ShellOptions, type ShellResult, TSORT } from '../shell.ts';

/** A bash command that writes "$OUT", or a function that writes the file at `path`. */
type FileGenerator = string | ((path: string) => void);

/**
 * The working directory of a benchmark. Suites declare their inputs and peer programs by name. A declared file is
 * generated when a command first names it, so unselected rows cost nothing, and it is kept for later invocations.
 */
export class Workspace {
  readonly directory: string;
  /** The factor applied to every input size. */
  readonly scale: number;
  private readonly declarations = new Map<string, { generator: FileGenerator; options: ShellOptions }>();
  private readonly checksums = new Map<string, string>();

  constructor(directory: string, scale: number) {
    this.directory = scale === 1 ? directory : join(directory, `scale-${scale}`);
    this.scale = scale;
    mkdirSync(this.directory, { recursive: true });
  }

  scaleCount(count: number): number {
    return Math.ceil(count * this.scale);
  }

  /** Declares how to generate the file or directory `name`, and returns `name`. */
  declareFile(name: string, generator: FileGenerator, options: ShellOptions = {}): string {
    this.declarations.set(name, { generator, options });
    return name;
  }

  /** Declares the program compiled from peers/`sourceName`.cpp, and returns its relative path. */
  declarePeer(sourceName: string, defines: readonly string[], linkerFlags: string): string {
    const defineFlags = defines.map((define) => `-D${define}`).join(' ');
    const source = quote(`${ROOT}tools/bench/peers/${sourceName}.cpp`);
    const command = `g++ -std=c++17 -O3 -march=native -DNDEBUG -fopenmp ${defineFlags} ${source} -o "$OUT" ${linkerFlags}`;
    return `./${this.declareFile([sourceName, ...defines].join('-'), command)}`;
  }

  /** Declares the directory that has the scripts of peers/ and their npm packages, and returns its name. */
  declareNodePeers(): string {
    const sources = `${quote(`${ROOT}tools/bench/peers`)}/{package.json,*.mjs}`;
    return this.declareFile('node-peers', `mkdir "$OUT"; cd "$OUT"; cp ${sources} .; npm install`, {
      usesNetwork: true,
    });
  }

  /** Generates the declared file `name` if it does not exist, and returns its absolute path. */
  ensureFile(name: string): string {
    const path = join(this.directory, name);
    if (existsSync(path)) return path;
    const { generator, options } = this.declarations.get(name)!;
    const partialPath = `${path}.partial`;
    rmSync(partialPath, { recursive: true, force: true });
    if (typeof generator === 'string') {
      this.ensureFilesOf(generator);
      runShell(`OUT=${quote(partialPath)}; ${generator}`, this.directory, options);
    } else generator(partialPath);
    renameSync(partialPath, path);
    runShell(`sync --file-system ${quote(path)}`);
    return path;
  }

  /** Generates the declared files that `command` names, and returns their names. */
  ensureFilesOf(command: string): string[] {
    const names = [...new Set(command.match(/[\w.=-]+/g))].filter((word) => this.declarations.has(word));
    for (const name of names) this.ensureFile(name);
    return names;
  }

  removeFile(name: string): void {
    rmSync(join(this.directory, name), { force: true });
  }

  /** Runs `command` in the directory, after generating the files that it names. */
  runCommand(command: string, options?: ShellOptions): ShellResult {
    this.ensureFilesOf(command);
    return runShell(command, this.directory, options);
  }

  /** Returns the order-independent checksum of the records in `file`, whose format `flags` describes. */
  getChecksum(file: string, flags: string): string {
    const command = `${TSORT} check --json ${flags} ${file}`;
    return this.checksums.getOrInsertComputed(
      command,
      () => JSON.parse(this.runCommand(command, { successStatuses: [0, 1] }).stdout).checksum,
    );
  }
}
