// The flags that describe records and their keys.
import { FORMAT_NAMES, type FormatOptions } from '@ts/records/engine';
import { type Command, Option } from 'commander';
import { addLineFlags, getLineOptions, type LineFlags } from './line-flags.ts';
import { appendValue, parseInteger } from './parsers.ts';

export interface FormatFlags extends Omit<FormatOptions, 'keys' | 'ordering'>, LineFlags {
  null?: string;
}

export const FIXED_KEYS_HELP = `Keys of fixed-length records are OFFSET:LENGTH[:TYPE][:desc], with offsets from 0.
Types: bytes (default), fold, uint, int, float, uint-le, int-le, float-le, num, packed, zoned.`;

export const FIELD_KEYS_HELP = `Keys of CSV are COLUMN[:TYPE][:desc], by header name or by number from 1.
Keys of JSON Lines are PATH[:TYPE][:desc], such as user.name or 'tags[0]'.
Without a type, numbers, dates and durations sort by value, and text by bytes.
Types: text, fold, natural, num, size, ip, duration, date and date=PATTERN as for strptime;
num=point, num=comma, date=dmy or date=mdy for an ambiguous column.`;

export function addKeyFlags(command: Command, recordSizeHelp: string): Command {
  return command
    .optionsGroup('Records and keys:')
    .option('--record-size <bytes>', recordSizeHelp, parseInteger)
    .option('--by <key>', 'a key; repeat it for more', appendValue)
    .option('-r, --reverse', 'reverse every key')
    .option('-u, --unique', 'keep only the first record of each key');
}

export function addFormatFlags(command: Command): Command {
  addKeyFlags(command, 'fixed-length records of this size')
    .addOption(
      new Option('--format <layout>', 'override the layout that flags and names imply').choices(FORMAT_NAMES),
    )
    .option('--header', 'keep the first line as a header (the default for CSV)')
    .option('--no-header', 'the first row is data')
    .option('--header-line <n>', "CSV: the header's line number (default: detected)", parseInteger)
    .option('--header-lines <n>', 'keep the first N lines on top', parseInteger)
    .option('--comment <prefix>', 'keep lines that start with this on top (default for CSV: leading # lines)')
    .option('--delimiter <text>', 'CSV: up to 8 bytes, or comma, semicolon, tab or pipe (default: detected)')
    .addOption(
      new Option('--quote <style>', 'CSV: the quoting (default: detected)').choices([
        'double',
        'backslash',
        'none',
      ]),
    )
    .option('--null <list>', 'the missing values, separated by commas (default: NA, NULL and the like)')
    .option('--first-month <yyyy-mm>', 'time stamps without a year are in the 12 months from this one');
  return addLineFlags(command);
}

export function getFormatOptions(flags: FormatFlags): FormatOptions {
  const { format, recordSize, by, reverse, unique, detectCompression } = flags;
  const { header, headerLine, headerLines, comment, delimiter, quote, firstMonth } = flags;
  const textOptions = { header, headerLine, headerLines, comment, delimiter, quote, firstMonth };
  return {
    format,
    recordSize,
    by,
    reverse,
    unique,
    detectCompression,
    nullValues: flags.null?.split(','),
    ...textOptions,
    ...getLineOptions(flags),
  };
}
