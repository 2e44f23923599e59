// Binds a JSON Lines format to the kernel functions in ../../../assembly/formats/jsonl.ts.
import { createFieldEncoder, getBlockCost, getKeyAreaCost } from '../../keys/field.ts';
import type { KernelContext, Layout, MemoryCost } from '../../layout.ts';
import type { JsonLinesFormat, PathKey } from './format.ts';
import { storePathTree } from './paths.ts';

const LINE_FEED = 0x0a;
const ARENA_PADDING_BYTES = 64;

function containsPath(outer: PathKey, inner: PathKey): boolean {
  return outer.path.every((step, depth) => step === inner.path[depth]);
}

function getLineKeyCost({ keys }: JsonLinesFormat): MemoryCost {
  const maxKeysPerByte = Math.max(
    ...keys.map((inner) => keys.filter((outer) => containsPath(outer, inner)).length),
  );
  const { perByte, perRecord } = getKeyAreaCost(keys, maxKeysPerByte);
  // Under -u, a number in a string with escapes is unescaped again after its key.
  return { perByte: perByte + 1, perRecord };
}

export function getJsonLinesCost(format: JsonLinesFormat): MemoryCost {
  return getBlockCost(getLineKeyCost(format));
}

export function createJsonLinesLayout(format: JsonLinesFormat, { arena, kernel }: KernelContext): Layout {
  const { root, fields } = storePathTree(
    arena,
    format.keys.map((key) => key.path),
  );
  return {
    scan: (state, end, maxRecordCount, boundaries) =>
      kernel.scanLines(state, end, maxRecordCount, boundaries, LINE_FEED),
    encodeKeys: createFieldEncoder(arena, format, {
      keyAreaCost: getLineKeyCost(format),
      fields,
      fieldNoun: 'field',
      encode: (...args) => kernel.encodeJsonLines(...args, root),
      // The key area ends with as many bytes as the block has, which hold no key.
      findFields(block, index) {
        const line = block.getRecordAddress(index);
        kernel.findJsonValues(
          line,
          root,
          arena.top - ARENA_PADDING_BYTES - (block.getRecordEnd(index) - line),
        );
      },
    }),
  };
}
