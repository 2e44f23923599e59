import type { FileSnapshot } from './file-snapshot.ts';
import type { Extent, ObjectLocation } from './location.ts';
import type { StreamInput } from './stream-input.ts';

/** An input of known size that can be read at any offset. */
export interface SeekableInput {
  name: string;
  extent: Extent;
}

export type Input = (SeekableInput | StreamInput) & {
  /** Set if the data comes from a regular file, also if that is compressed or was passed as a descriptor. */
  file?: FileSnapshot;
  /** Set if the data comes from S3, also if it is compressed. */
  object?: ObjectLocation;
};
