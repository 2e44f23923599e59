import { prepareSuffixChange } from '@ts/merge/engine';
import { Arena } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const arena = new Arena(2 ** 22);

async function changeSuffix(bytes, change, stepBytes) {
  arena.reset();
  let offset = 0;
  const produce = (address, capacity) => {
    const length = bytes.copy(arena.bytes, address, offset, offset + capacity);
    offset += length;
    return length;
  };
  const producer = prepareSuffixChange(arena, change)({ produce, getPendingBytes: () => 0 });
  const output = arena.allocate(2 ** 20);
  let length = 0;
  for (let producedBytes = stepBytes; producedBytes === stepBytes;) {
    producedBytes = await producer.produce(output + length, stepBytes);
    length += producedBytes;
    expect((length + producer.getPendingBytes()) % change.targetSize).toBe(0);
  }
  return Buffer.from(arena.view(output, length));
}

test('a suffix is added big-endian and removed again, in steps of any size', async () => {
  const property = fc.property(
    fc.oneof(fc.integer({ min: 1, max: 120 }), fc.constant(20_000)),
    fc.nat(60_000),
    fc.nat(0xffff),
    fc.integer({ min: 50, max: 5000 }),
    async (recordSize, byteLength, value, stepBytes) => {
      const records = Array.from({ length: Math.floor(byteLength / recordSize) }, (_, index) =>
        Buffer.alloc(recordSize, `${index},`),
      );
      const suffix = Buffer.from(value % 2 ? [value >> 8, value] : [value]);
      const extendedSize = recordSize + suffix.length;
      const addition = {
        sourceSize: recordSize,
        targetSize: extendedSize,
        suffix: suffix.readUIntBE(0, suffix.length),
      };
      const extended = await changeSuffix(Buffer.concat(records), addition, stepBytes);
      expect(extended.equals(Buffer.concat(records.flatMap((record) => [record, suffix])))).toBe(true);
      const restored = await changeSuffix(
        extended,
        { sourceSize: extendedSize, targetSize: recordSize },
        stepBytes,
      );
      expect(restored.equals(Buffer.concat(records))).toBe(true);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});
