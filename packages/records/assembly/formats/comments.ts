// Comment lines among the records, which sort before all of them.
//
// Memory: a Comments struct, which ../../src/formats/comments.ts mirrors. The key of a comment is a zero byte, with
// which no other key starts.
// Contract: the prefix has no line terminator.
import { copyBytes, getCommonPrefixLength } from '../bytes';

@unmanaged
export class Comments {
  prefix: usize;
  /** 0 if the input has no comments. */
  prefixLength: i32;
  /** Under -u, the key continues with the line, so that only identical comments are duplicates. */
  keepsText: i32;
}

// @inline
export function isComment(comments: Comments, line: usize): bool {
  const length = comments.prefixLength;
  return length !== 0 && getCommonPrefixLength(line, comments.prefix, length) === length;
}

/** Returns the key's end. */
export function writeCommentKey(comments: Comments, line: usize, boundary: usize, output: usize): usize {
  const length = comments.keepsText !== 0 ? boundary - line : 0;
  store<u8>(output, 0);
  copyBytes(output + 1, line, i32(length));
  return output + 1 + length;
}
