import { JOB_OPTION_SCHEMA, optionTypes, validateOptions } from '@ts/runtime';
import { expect, test } from 'vitest';

const schema = {
  ...JOB_OPTION_SCHEMA,
  path: optionTypes.required(optionTypes.string),
  by: optionTypes.oneOrMany(optionTypes.union(optionTypes.string, optionTypes.number)),
  mode: optionTypes.oneOf('fast', 'safe'),
};

test('valid and undefined options are accepted', () => {
  const options = { path: 'a', by: ['x', 2], signal: AbortSignal.abort(), mode: undefined, other: undefined };
  expect(() => validateOptions('run', options, schema)).not.toThrow();
});

test.for([
  [null, 'options must be an object, got null'],
  [() => 0, 'options must be an object, got a function'],
  [{}, "option 'path' must be a string, got undefined"],
  [{ path: 'a', threads: '2' }, "option 'threads' must be a number, got '2'"],
  [{ path: 'a', mode: 'slow' }, "option 'mode' must be one of fast, safe, got 'slow'"],
  [{ path: 'a', signal: {} }, "option 'signal' must be an AbortSignal, got {}"],
  [{ path: 'a', by: [true] }, "option 'by' must be a string or a number, or an array of those, got [ true ]"],
  [
    { path: 'a', toString: 1 },
    "unknown option 'toString'; valid options are by, mode, onProgress, path, signal, threads, useCallingThread",
  ],
])('%j is rejected', ([options, reason]) => {
  expect(() => validateOptions('run', options, schema)).toThrow(
    expect.objectContaining({ code: 'INVALID_OPTION', message: `run: ${reason}` }),
  );
});
