// Sorting a CSV file as lines would tear apart any row with a line end in a quoted cell.
import type { Block } from '../../block.ts';
import type { EncodedBlock, KernelContext } from '../../layout.ts';
import { Scanner } from '../../scanner.ts';
import { storeDialect } from '../csv/dialect.ts';

const REASON =
  'a quoted cell continues on the next line, so sorting lines would split its row; select columns with --by, as in --by NAME:fold, or pass --format lines';

/** Returns a function that finds the first line of a block that ends inside a quoted cell. */
export function createCsvGuard(
  { arena, kernel }: KernelContext,
  delimiter: string,
): (block: Block) => EncodedBlock['invalid'] {
  const dialect = storeDialect(arena, { delimiter, lineEnd: '\n', quoting: 'lenient' });
  const scanner = new Scanner(arena);
  function areRowsWhole(block: Block, firstIndex: number, endIndex: number): boolean {
    scanner.reset(block.getRecordAddress(firstIndex));
    kernel.scanRows(scanner.address, block.getRecordAddress(endIndex), block.count, 0, dialect);
    return scanner.recordCount === endIndex - firstIndex;
  }
  return (block) => {
    if (areRowsWhole(block, 0, block.count)) return undefined;
    let index = 0;
    while (areRowsWhole(block, index, index + 1)) index++;
    return { index, reason: REASON };
  };
}
