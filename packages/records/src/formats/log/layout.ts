// The format of log entries, and its binding to the kernel functions in ../../../assembly/formats/log.ts.
import { storeFields } from '../../kernel.ts';
import { getDateRuleFields, type MonthWindow } from '../../keys/date-rules.ts';
import { describeKeyError } from '../../keys/errors.ts';
import { getBlockCost } from '../../keys/field.ts';
import { createFieldKey } from '../../keys/key-spec.ts';
import {
  allocateVariableBlock,
  getFootprint,
  type KernelContext,
  type Layout,
  type MemoryCost,
} from '../../layout.ts';

const MAX_INSTANT_KEY_BYTES = 9;
/** The index of `error` in the kernel's LogFormat struct. */
const ERROR_FIELD = 4;

export interface LogFormat {
  layout: 'log';
  /** A time stamp after more words than this is part of a message, unless it is a web server's. */
  maxWordCount: number;
  /** The months of the time stamps that have no year. */
  months?: MonthWindow;
  isDescending: boolean;
  /** Whether keys end with the entry, so that only identical entries are duplicates. */
  hasTieBreaks: boolean;
}

function getEntryKeyCost({ hasTieBreaks }: LogFormat): MemoryCost {
  return { perByte: Number(hasTieBreaks), perRecord: MAX_INSTANT_KEY_BYTES };
}

export function getLogCost(format: LogFormat): MemoryCost {
  return getBlockCost(getEntryKeyCost(format));
}

/** Returns the address of the kernel's DateRules struct for time stamps. */
export function storeStampRules({ arena }: KernelContext, months?: MonthWindow): number {
  return storeFields(arena, getDateRuleFields({ partialDates: 'english', months }));
}

export function createLogLayout(format: LogFormat, context: KernelContext): Layout {
  const { arena, kernel } = context;
  const { maxWordCount, months, isDescending, hasTieBreaks } = format;
  const address = storeFields(arena, [
    storeStampRules(context, months),
    maxWordCount,
    isDescending,
    hasTieBreaks,
    0,
  ]);
  return {
    scan: (...args) => kernel.scanLogEntries(...args, address),
    encodeKeys({ bytes, count }, boundaries) {
      const block = allocateVariableBlock(arena, count, boundaries);
      const keyArea = arena.allocate(getFootprint(getEntryKeyCost(format), bytes, count));
      const index = kernel.encodeLogEntries(block.address, keyArea, address);
      if (index < 0) return { block };
      const keyError = arena.bytes.readUInt32LE(address + 4 * ERROR_FIELD);
      const key = createFieldKey({ name: 'time', isDescending });
      return {
        block,
        invalid: { index, reason: describeKeyError(keyError, { key, subject: 'its time stamp' }) },
      };
    },
  };
}
