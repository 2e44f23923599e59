// A transfer thread. It serves the node's resources, copies parts and computes their checksums.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import {
  Arena,
  addToReadDigest,
  allocateCopyBuffer,
  computeArenaCrc32,
  createReadDigest,
  KiB,
  listUnreadRanges,
  MiB,
  type RemoteFailure,
  readFileDigest,
  TsortError,
  wrapSystemError,
  writeChunk,
} from '@ts/runtime';
import { serveShuffle } from '@ts/shuffle';
import { readAtLeast } from './file-reader.ts';
import {
  type CallState,
  DONE_BYTES,
  IS_CANCELLED,
  type MainMethods,
  type ThreadMethods,
} from './messages.ts';
import { connectRpc } from './rpc.ts';
import { createServedResources } from './served-resources.ts';
import { createClient } from './sort-client.ts';

const READ_BYTES = MiB;
/** A piece of this size stays in the CPU cache between its copy and its checksum. */
const PIECE_BYTES = 128 * KiB;
const COPY_CHUNK_BYTES = 8 * MiB;
const POLL_INTERVAL_MS = 25;

const arena = new Arena(2 * PIECE_BYTES);
const pieceAddress = arena.allocate(PIECE_BYTES);

function throwIfCancelled(state: CallState): void {
  if (state[IS_CANCELLED]) throw new TsortError('ECANCELED', 'the step was cancelled');
}

/** Each piece is valid until the next is requested. */
function* copyPiecesToArena(
  bytes: Uint8Array,
): Generator<{ offset: number; length: number; address: number }> {
  for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
    const piece = bytes.subarray(offset, offset + PIECE_BYTES);
    arena.bytes.set(piece, pieceAddress);
    yield { offset, length: piece.length, address: pieceAddress };
  }
}

function addToDigest(digest: { bytes: number; crc32: number }, bytes: Uint8Array, state: CallState): void {
  throwIfCancelled(state);
  for (const { address, length } of copyPiecesToArena(bytes))
    digest.crc32 = computeArenaCrc32(arena, address, length, digest.crc32);
  digest.bytes += bytes.length;
  state[DONE_BYTES] = digest.bytes;
}

const methods: ThreadMethods = {
  listen: async (options) =>
    (await serveShuffle({ ...options, resources: createServedResources(callMain) })).port,

  async computeDigest({ path, partial, state }) {
    const buffer = allocateCopyBuffer(READ_BYTES);
    try {
      await using file = await fs.promises.open(path);
      const digest = partial ?? createReadDigest((await file.stat()).size);
      for (const { offset, length } of listUnreadRanges(digest, READ_BYTES)) {
        const bytes = buffer.subarray(0, length);
        await readAtLeast(file.fd, offset, bytes, length);
        throwIfCancelled(state);
        for (const piece of copyPiecesToArena(bytes))
          addToReadDigest(digest, arena, { ...piece, offset: offset + piece.offset });
        state[DONE_BYTES] = offset + length;
      }
      return readFileDigest(digest.fileDigest);
    } catch (error) {
      throw wrapSystemError(error, `read ${path}`);
    }
  },

  async copyResource({ connection, address, resource, end, target, state }) {
    const failures: RemoteFailure[] = [];
    const client = createClient(connection, (failure) => failures.push(failure));
    using disposables = new DisposableStack();
    disposables.defer(() => client.close());
    disposables.use(setInterval(() => state[IS_CANCELLED] && client.close(), POLL_INTERVAL_MS));
    const output = { kind: 'pipe', location: { kind: 'pipe', ...target } } as const;
    const digest = { bytes: 0, crc32: 0 };
    for (;;) {
      const progress = Float64Array.of(Number(end), 1);
      if (typeof end === 'string')
        await client.read(address, [[end, 0, progress.byteLength]], new Uint8Array(progress.buffer));
      const [length = 0, isComplete] = progress;
      if (length === digest.bytes && !isComplete) await sleep(POLL_INTERVAL_MS);
      for await (const [, bytes] of client.stream(
        address,
        resource,
        length,
        COPY_CHUNK_BYTES,
        digest.bytes,
      )) {
        addToDigest(digest, bytes, state);
        await writeChunk(output, bytes);
      }
      if (isComplete) return { ...digest, failures };
    }
  },
};

const callMain = connectRpc<MainMethods>(parentPort!, methods);
