import type { FieldFormat } from '../../keys/field.ts';
import type { FieldKey } from '../../keys/key-spec.ts';
import type { Dialect } from './dialect.ts';

export interface ColumnKey extends FieldKey {
  /** Columns count from 0. */
  columnIndex: number;
  /** Whether the key is the raw text from this column to the end of the row. Only the last column's can be. */
  extendsToRowEnd: boolean;
}

export interface CsvFormat extends Dialect, FieldFormat<ColumnKey> {
  layout: 'csv';
}
