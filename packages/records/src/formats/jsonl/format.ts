import type { FieldFormat } from '../../keys/field.ts';
import type { FieldKey } from '../../keys/key-spec.ts';

/** The names of members and the indexes of elements that lead to a value. */
export type JsonPath = (string | number)[];

export interface PathKey extends FieldKey {
  path: JsonPath;
}

export interface JsonLinesFormat extends FieldFormat<PathKey> {
  layout: 'jsonl';
  /** Completes a last line that has no line end. */
  lineEnd: '\n' | '\r\n';
}
