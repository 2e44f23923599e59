// What `put` records about its input files, so that a sort treats the data set as one machine would treat them.
import { KiB, removeCompressionExtension } from '@ts/runtime';
import type { SourceInfo } from './manifest.ts';

/** The file extensions that select a record format. */
const FORMAT_EXTENSION = /\.([ct]sv|jsonl?|ndjson)$/i;
const MAX_FIRST_LINE_BYTES = 64 * KiB;

export class SourceDescriber {
  readonly source: SourceInfo = {};
  private header: string | undefined;
  /** The last file that was not empty, if it has no final line terminator. */
  private unterminatedName: string | undefined;

  /** Passes on the chunks of one file. */
  async *describeFile(name: string, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const { source } = this;
    source.extension ??= FORMAT_EXTENSION.exec(removeCompressionExtension(name))?.[0];
    let firstText = '';
    let lastByte: number | undefined;
    for await (const chunk of chunks) {
      firstText += Buffer.from(chunk.subarray(0, MAX_FIRST_LINE_BYTES - firstText.length)).toString('latin1');
      lastByte = chunk.at(-1) ?? lastByte;
      yield chunk;
    }
    if (lastByte === undefined) return;
    const [firstLine] = firstText.replace(/^\xef\xbb\xbf/, '').split(/\r?\n/, 1);
    if (firstLine === this.header) source.repeatedHeaderFile ??= name;
    this.header ??= firstLine;
    source.unterminatedFile ??= this.unterminatedName;
    this.unterminatedName = lastByte === 0x0a || lastByte === 0 ? undefined : name;
  }
}
