// Binds a format's comment prefix to ../../assembly/formats/comments.ts.
import type { Arena } from '@ts/runtime';
import { storeFields } from '../kernel.ts';

export interface CommentFormat {
  /** Lines that start with this sort before all records. */
  comment?: string;
}

/** Returns the address of a Comments struct. */
export function storeComments(arena: Arena, { comment = '' }: CommentFormat, keepsText: boolean): number {
  const prefix = Buffer.from(comment);
  return storeFields(arena, [arena.store(prefix), prefix.length, keepsText]);
}
