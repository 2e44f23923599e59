import { constants } from 'node:os';
import { wrapSystemError } from '@ts/runtime';
import { expect, test } from 'vitest';

test.for([
  ['ENOSPC', 'no space left on device'],
  ['EDQUOT', 'disk quota exceeded'],
  ['ESTALE', 'stale file handle'],
])('%s keeps its code and gets a description', ([code, description]) => {
  const cause = { errno: -constants.errno[code], code: 'Unknown system error', syscall: 'close' };
  expect(wrapSystemError(cause, 'write f', 'retry')).toMatchObject({
    code,
    cause,
    message: `cannot write f: ${description}; retry`,
  });
});

test('an error that is not from a system call is returned unchanged', () => {
  const error = new RangeError('out of range');
  expect(wrapSystemError(error, 'write f')).toBe(error);
});
