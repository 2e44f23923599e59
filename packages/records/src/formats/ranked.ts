// The keys of --unique-by. A record's key is that of its group, and its rank decides which record of the group is kept.
import { Block } from '../block.ts';
import type { KernelContext, Layout } from '../layout.ts';
import type { CsvFormat } from './csv/format.ts';
import type { JsonLinesFormat } from './jsonl/format.ts';

type FieldsFormat = CsvFormat | JsonLinesFormat;

/** Finding the fields of CSV and JSON Lines is costly, so one format encodes both keys and ranks. Returns undefined for others. */
export function appendRankKeys(
  group: { layout: string },
  rank: { layout: string },
): FieldsFormat | undefined {
  if (group.layout !== 'csv' && group.layout !== 'jsonl') return undefined;
  const [{ keys }, { keys: rankKeys }] = [group as FieldsFormat, rank as FieldsFormat];
  return { ...group, keys: [...keys, ...rankKeys], rankKeyCount: rankKeys.length } as FieldsFormat;
}

export function createRankedLayout(
  groupLayout: Layout,
  rankLayout: Layout,
  { arena }: KernelContext,
): Layout {
  return {
    scan: groupLayout.scan,
    encodeKeys(span, boundaries, origins) {
      const groups = groupLayout.encodeKeys(span, boundaries, origins);
      const ranks = rankLayout.encodeKeys(span, boundaries, origins);
      const invalid =
        (groups.invalid?.index ?? Infinity) <= (ranks.invalid?.index ?? Infinity)
          ? groups.invalid
          : ranks.invalid;
      return { block: new Block(arena, { ...groups.block.fields, ranks: ranks.block.address }), invalid };
    },
  };
}
