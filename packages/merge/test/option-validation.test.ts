import { multiwayMerge, sortRecords } from '@ts/merge/engine';
import { fixedFormat } from '@ts/records/engine';
import { expect, test } from 'vitest';

test('sortRecords and multiwayMerge name an unknown or mistyped option', () => {
  const [records, format] = [Buffer.from('aa'), fixedFormat(1)];
  expect(() => sortRecords(records, format, { uniq: true })).toThrow("sortRecords: unknown option 'uniq'");
  expect(() => multiwayMerge([records], format, { unique: 1 })).toThrow(
    "option 'unique' must be a boolean, got 1",
  );
});
