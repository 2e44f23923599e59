// A node's data directories. All paths in them are built here, from validated names.
//
//     node.json               the node's name
//     manifests/SET.json
//     sets/SET/part-*         this node's copies
//     sets/SET/part-*.in-place/   the records of a copy that is being sorted in place
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { describeFixed } from '@ts/records/engine';
import {
  createFile,
  getErrorCode,
  getFreeSpace,
  runSystemCall,
  Scope,
  sum,
  syncDirectory,
  TsortError,
  tryOrUndefined,
  writeAndCommit,
} from '@ts/runtime';
import { requireName } from '../config.ts';
import { type DataSetInfo, type Manifest, type PartFile, parsePartFileName } from './manifest.ts';
import { upgradeManifest } from './migrations.ts';

const IN_PLACE_SUFFIX = '.in-place';

function getPartName(path: string): string {
  return basename(path, IN_PLACE_SUFFIX);
}

function writeDurably(path: string, value: object): Promise<void> {
  return Scope.run(undefined, (scope) =>
    writeAndCommit(createFile(scope, path, { sync: 'always' }), `${JSON.stringify(value)}\n`),
  );
}

function listDirectory(directory: string): string[] {
  return tryOrUndefined(() => fs.readdirSync(directory)) ?? [];
}

export class DataDirectory {
  readonly roots: string[];
  /** The root that has the node's name and the manifests. Parts are in any root. */
  private readonly root: string;

  constructor(roots: readonly string[]) {
    this.roots = [...new Set(roots.map((root) => resolve(root)))];
    const [namedRoot = this.roots[0], otherRoot] = this.roots.filter((root) =>
      fs.existsSync(join(root, 'node.json')),
    );
    if (!namedRoot) throw new TsortError('INVALID_OPTION', 'a node needs a data directory');
    if (otherRoot)
      throw new TsortError('INVALID_OPTION', `${namedRoot} and ${otherRoot} belong to different nodes`);
    this.root = namedRoot;
    for (const path of [join(namedRoot, 'manifests'), ...this.roots.map((root) => join(root, 'sets'))])
      runSystemCall(`create ${path}`, () => fs.mkdirSync(path, { recursive: true, mode: 0o700 }));
  }

  /** Roots on one file system count once. */
  getFreeSpace(): number {
    return sum(new Map(this.roots.map((root) => [fs.statSync(root).dev, root])).values(), getFreeSpace);
  }

  /** Returns the node's name, storing it on first use. Manifests refer to nodes by name, so it cannot change. */
  async resolveNodeName(requestedName: string | undefined): Promise<string> {
    const path = join(this.root, 'node.json');
    const storedName: string | undefined = fs.existsSync(path)
      ? JSON.parse(fs.readFileSync(path, 'utf8')).name
      : undefined;
    if (storedName && requestedName && storedName !== requestedName)
      throw new TsortError('INVALID_OPTION', `${this.root} belongs to the node ${storedName}`);
    const generatedName = `${hostname().replace(/\W+/g, '-').replace(/^-/, '').slice(0, 60) || 'node'}-${randomBytes(3).toString('hex')}`;
    const name = requireName('a node', storedName ?? requestedName ?? generatedName);
    if (!storedName) await writeDurably(path, { format: 'tsort-node', version: 1, name });
    return name;
  }

  /** Returns the path that the file has, or would have in the root with the most free space. */
  getPartPath({ setName, file }: PartFile): string {
    if (!parsePartFileName(file))
      throw new TsortError('INVALID_OPTION', `'${file}' is not the name of a part`);
    const paths = this.getSetDirectories(setName).map((directory) => join(directory, file));
    if (paths.length === 1) return paths[0]!;
    const freeBytes = this.roots.map(getFreeSpace);
    return paths.find((path) => fs.existsSync(path)) ?? paths[freeBytes.indexOf(Math.max(...freeBytes))]!;
  }

  /** Returns the paths of a copy that is sorted in place, which are all in the root of its input. */
  getInPlacePaths(
    setName: string,
    file: string,
    inputFile: string,
  ): Record<'input' | 'state' | 'result', string> {
    const names = [inputFile, file].map((name) => basename(this.getPartPath({ setName, file: name })));
    const directories = this.getSetDirectories(setName);
    const hasCopy = (directory: string): boolean =>
      [...names, file + IN_PLACE_SUFFIX].some((name) => fs.existsSync(join(directory, name)));
    const [input = '', result = ''] = names.map((name) =>
      join(directories.find(hasCopy) ?? directories[0]!, name),
    );
    return { input, state: result + IN_PLACE_SUFFIX, result };
  }

  /** Creates the data set's directory if necessary. Returns the path for a new part file, and the sync of that directory's entry. */
  startPartPath(target: PartFile): { path: string; syncing: Promise<void> } {
    const path = this.getPartPath(target);
    const isNew = runSystemCall(`create ${path}`, () => fs.mkdirSync(dirname(path), { recursive: true }));
    const syncing = isNew ? syncDirectory(dirname(dirname(path))) : Promise.resolve();
    syncing.catch(() => {}); // The caller awaits it later, unless it fails first.
    return { path, syncing };
  }

  /** As `startPartPath`, but waits for the sync. */
  async preparePartPath(target: PartFile): Promise<string> {
    const { path, syncing } = this.startPartPath(target);
    await syncing;
    return path;
  }

  readManifest(setName: string): Manifest | undefined {
    const path = this.getManifestPath(setName);
    if (!fs.existsSync(path)) return undefined;
    const manifest = tryOrUndefined((): Manifest => JSON.parse(fs.readFileSync(path, 'utf8')));
    if (manifest?.format === 'tsort-data-set') {
      if (manifest.version === 1 || manifest.version === 2) return upgradeManifest(manifest);
      if (manifest.version === 3 || manifest.version === 4) return manifest;
    }
    throw new TsortError('DATA_DAMAGED', `${path} is damaged, or was written by a newer tsort`);
  }

  /** Writes a manifest unless its generation is not newer, so that a delayed or replayed step has no effect. */
  async writeManifest(manifest: Manifest): Promise<void> {
    const current = tryOrUndefined(() => this.readManifest(manifest.name));
    if (manifest.generation <= (current?.generation ?? 0)) return;
    if (manifest.removed) await this.removeDataSet(manifest);
    else await writeDurably(this.getManifestPath(manifest.name), manifest);
  }

  /** Deletes the files before it writes the tombstone, so that it works on a full disk. */
  private async removeDataSet(tombstone: Manifest): Promise<void> {
    for (const path of this.listSetFiles(tombstone.name)) {
      // A file without a generation is partial output that a killed node left.
      if ((parsePartFileName(getPartName(path))?.generation ?? 0) <= tombstone.generation)
        await fs.promises.rm(path, { force: true, recursive: true });
    }
    const path = this.getManifestPath(tombstone.name);
    try {
      await writeDurably(path, tombstone);
    } catch (error) {
      if (!['ENOSPC', 'EDQUOT'].includes(getErrorCode(error) ?? '')) throw error;
      await fs.promises.rm(path, { force: true }); // The other nodes keep the tombstone.
    }
  }

  describeDataSets(setNames: string[] | 'all'): DataSetInfo[] {
    const stored = listDirectory(join(this.root, 'manifests')).flatMap(
      (name) => /^(\w.*)\.json$/.exec(name)?.[1] ?? [],
    );
    return stored
      .filter((setName) => setNames === 'all' || setNames.includes(setName))
      .flatMap((setName) => {
        const manifest = tryOrUndefined(() => this.readManifest(setName));
        if (!manifest) return []; // Other nodes have a copy of the damaged manifest.
        const { name, generation, removed, unfinished, replicas, parts, order } = manifest;
        return {
          name,
          generation,
          removed,
          unfinished,
          unfinishedFlags:
            unfinished && order?.format.layout === 'fixed' ? describeFixed(order.format) : undefined,
          replicas,
          parts: parts.length,
          bytes: sum(parts, (part) => part.bytes),
        };
      });
  }

  getFileSizes(setName: string): [string, number][] {
    return this.listSetFiles(setName).map((path) => [
      `${setName}/${basename(path)}`,
      tryOrUndefined(() => fs.statSync(path).size) ?? -1,
    ]);
  }

  /**
   * Deletes the files that the manifest does not list, if they belong to `endedJob`, or to an older generation and no
   * running job.
   */
  async deleteUnlistedFiles(
    setName: string,
    endedJob: string,
    isRunning: (job: string) => boolean,
  ): Promise<void> {
    const manifest = this.readManifest(setName);
    const listed = new Set(
      manifest?.parts.flatMap((part) => part.copies.flatMap((copy) => [copy.file, copy.inputFile])),
    );
    for (const path of this.listSetFiles(setName)) {
      const file = getPartName(path);
      if (!parsePartFileName(file)) continue;
      const { generation, job } = parsePartFileName(file)!;
      const isStale = job === endedJob || (generation < (manifest?.generation ?? 0) && !isRunning(job));
      if (isStale && !listed.has(file)) await fs.promises.rm(path, { force: true, recursive: true });
    }
    // This fails unless the directory is empty.
    for (const directory of this.getSetDirectories(setName)) tryOrUndefined(() => fs.rmdirSync(directory));
  }

  private listSetFiles(setName: string): string[] {
    return this.getSetDirectories(setName).flatMap((directory) =>
      listDirectory(directory).map((file) => join(directory, file)),
    );
  }

  private getSetDirectories(setName: string): string[] {
    return this.roots.map((root) => join(root, 'sets', requireName('a data set', setName)));
  }

  private getManifestPath(setName: string): string {
    return join(this.root, 'manifests', `${requireName('a data set', setName)}.json`);
  }
}
