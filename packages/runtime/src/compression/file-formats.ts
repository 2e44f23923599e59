// Recognizes compressed and container files. A file is never read or written as plain records if its name states another format.
import { TsortError } from '../errors.ts';

export type CompressionName = 'gzip' | 'zstd';

interface FileFormat {
  extension: RegExp;
  /** Matches the file's first bytes in hexadecimal. */
  magicNumber?: RegExp;
  /** A command that writes the records of FILE to standard output. */
  converter?: string;
}

/** This many bytes suffice to match any magic number. */
export const MAGIC_NUMBER_BYTES = 10;

const COMPRESSION_FORMATS: Readonly<Record<CompressionName, FileFormat>> = {
  gzip: { extension: /\.(gz|bgzf?)$/i, magicNumber: /^1f8b08[01]/ },
  // The second kind of frame is skippable.
  zstd: { extension: /\.zstd?$/i, magicNumber: /^(28b52ffd|5.2a4d18)/ },
};

const UNSUPPORTED_FORMATS: Readonly<Record<string, FileFormat>> = {
  xz: { extension: /\.(xz|lzma)$/i, magicNumber: /^fd377a585a00/, converter: 'xz -dc FILE' },
  bzip2: { extension: /\.bz2$/i, magicNumber: /^425a683.314159265359/, converter: 'bzip2 -dc FILE' },
  LZ4: { extension: /\.lz4$/i, magicNumber: /^04224d18/, converter: 'lz4 -dc FILE' },
  lzip: { extension: /\.lz$/i, converter: 'lzip -dc FILE' },
  LZO: { extension: /\.lzo$/i, converter: 'lzop -dc FILE' },
  Brotli: { extension: /\.br$/i, converter: 'brotli -dc FILE' },
  Snappy: { extension: /\.snappy$/i },
  compress: { extension: /\.Z$/, converter: 'gzip -dc FILE' },
  ZIP: { extension: /\.zip$/i, magicNumber: /^504b0304/, converter: 'unzip -p FILE' },
  '7z': { extension: /\.7z$/i, converter: '7z e -so FILE' },
  RAR: { extension: /\.rar$/i },
  tar: { extension: /\.(tar|tgz)$/i, converter: 'tar -xOf FILE' },
  Parquet: {
    extension: /\.parquet$/i,
    magicNumber: /^5041523115/,
    converter: `duckdb -csv -c "FROM 'FILE'"`,
  },
  ORC: { extension: /\.orc$/i },
  Avro: { extension: /\.avro$/i },
  Arrow: { extension: /\.(arrow|feather)$/i },
  spreadsheet: { extension: /\.(xlsx?|ods)$/i },
  SQLite: { extension: /\.sqlite3?$/i },
  BAM: { extension: /\.bam$/i, converter: 'samtools view -h FILE' },
};

function findFormat<Name extends string>(
  formats: Readonly<Record<Name, FileFormat>>,
  isMatch: (format: FileFormat) => boolean,
): Name | undefined {
  return (Object.keys(formats) as Name[]).find((name) => isMatch(formats[name]));
}

function findByContent<Name extends string>(
  formats: Readonly<Record<Name, FileFormat>>,
  bytes: Uint8Array,
): Name | undefined {
  const hexPrefix = bytes.subarray(0, MAGIC_NUMBER_BYTES).toHex();
  return findFormat(formats, ({ magicNumber }) => magicNumber?.test(hexPrefix) ?? false);
}

export function findCompressionByName(path: string): CompressionName | undefined {
  return findFormat(COMPRESSION_FORMATS, ({ extension }) => extension.test(path));
}

export function removeCompressionExtension(path: string): string {
  const compression = findCompressionByName(path);
  return compression ? path.replace(COMPRESSION_FORMATS[compression].extension, '') : path;
}

/** Also looks beneath the extension of a compression. */
function findUnsupportedFormat(path: string): string | undefined {
  const innerPath = removeCompressionExtension(path);
  return findFormat(UNSUPPORTED_FORMATS, ({ extension }) => extension.test(innerPath));
}

/** Returns the compression or container format that the name denotes, whether it is supported or not. */
export function findFormatByName(path: string): string | undefined {
  return findCompressionByName(path) ?? findUnsupportedFormat(path);
}

/** Returns the compression or container format whose magic number starts `bytes`, whether it is supported or not. */
export function findFormatByContent(bytes: Uint8Array): string | undefined {
  return findByContent({ ...COMPRESSION_FORMATS, ...UNSUPPORTED_FORMATS }, bytes);
}

function createUnreadableError(name: string, format: string): TsortError {
  const { converter } = UNSUPPORTED_FORMATS[format]!;
  const hint = `convert the file and pipe it to standard input${converter ? `, as in \`${converter} | tsort sort\`` : ''}`;
  return new TsortError(
    'INVALID_INPUT',
    `cannot read ${name}: the ${format} format is not supported; ${hint}`,
  );
}

/** Returns the compression of a text input from its first bytes. Throws if they show an unsupported format. */
export function detectCompression(name: string, bytes: Uint8Array): CompressionName | undefined {
  const format = findByContent(UNSUPPORTED_FORMATS, bytes);
  if (format) throw createUnreadableError(name, format);
  return findByContent(COMPRESSION_FORMATS, bytes);
}

export function requireSupportedExtension(path: string, access: 'read' | 'write'): void {
  const format = findUnsupportedFormat(path);
  if (format === undefined) return;
  if (access === 'read') throw createUnreadableError(path, format);
  const hint = 'use another extension, or pipe standard output to a converter';
  throw new TsortError(
    'OUTPUT_REFUSED',
    `cannot write ${path}: the ${format} format is not supported; ${hint}`,
  );
}
