// The stored format `tsort-data-set`: the manifest of a data set, and the names of its part files.
import type { BaseFormat } from '@ts/records/engine';

export interface PartCopy {
  node: string;
  file: string;
  /** In an unfinished data set: the file that is being consumed, from which `file` will result. */
  inputFile?: string;
}

export interface PartDigest {
  bytes: number;
  /** The CRC-32 of the part's content. It is absent if the data set was written as version 1. */
  crc32?: number;
}

/** Properties of the files that were uploaded, which concatenating them would lose. */
export interface SourceInfo {
  /** The file extension, if it selects a record format. */
  extension?: string;
  /** The first file whose first line equals that of the first uploaded file. */
  repeatedHeaderFile?: string;
  /** The first file that has no final line terminator and is followed by another file. */
  unterminatedFile?: string;
}

export interface Part extends PartDigest {
  copies: PartCopy[];
  /** In an unfinished data set: the rest of the part's last record, in base64. `bytes` is the length of the input file. */
  appended?: string;
}

/** Describes a data set, whose content is the concatenation of its parts. Every node stores every manifest. */
export interface Manifest {
  format: 'tsort-data-set';
  /**
   * Version 2 adds `source` and each part's `crc32`, and renames the fields of text keys in `order`. Version 3 adds
   * formats, key types and the quoting of CSV to `order`, whose delimiter is a string. Version 4 adds `unfinished`,
   * and is written only with it.
   */
  version: 1 | 2 | 3 | 4;
  name: string;
  /**
   * The manifest with the greatest generation is current. It is a Unix time in milliseconds, raised if necessary to
   * exceed the previous one.
   */
  generation: number;
  /** Marks a tombstone, which keeps a node that was offline from restoring a removed data set. */
  removed?: true;
  /** Marks a data set that is being sorted in place into `order`. */
  unfinished?: true;
  replicas: number;
  parts: Part[];
  source?: SourceInfo;
  /** The record format and keys, if the data set is the output of a sort. Changing `BaseFormat` needs a new version. */
  order?: { format: BaseFormat; headerBytes: number; unique: boolean };
}

export interface DataSetInfo {
  name: string;
  generation: number;
  removed?: true;
  /** It is being sorted in place, and cannot be read. */
  unfinished?: true;
  /** The flags of the sort that left it unfinished. */
  unfinishedFlags?: string;
  bytes: number;
  parts: number;
  replicas: number;
}

/**
 * New content gets a generation at least this far above the previous one. The numbers in between are for
 * manifests that list other copies of the same content.
 */
export const MIN_GENERATION_STEP = 100;

/**
 * A part file of a data set. Its name is unique to one attempt, so a timed-out attempt cannot overwrite a later one.
 */
export interface PartFile {
  setName: string;
  file: string;
}

export function formatPartFileName(part: number, generation: number, job: string, attempt: number): string {
  return `part-${String(part).padStart(5, '0')}.${generation}.${job}.${attempt}`;
}

export function parsePartFileName(file: string): { generation: number; job: string } | undefined {
  const [, generation, job] = /^part-\d+\.(\d+)\.(\w+)\.\d+$/.exec(file) ?? [];
  return job ? { generation: Number(generation), job } : undefined;
}
