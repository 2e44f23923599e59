import fs from 'node:fs';
import { expect } from 'vitest';
import { ROOT } from '../shell.ts';
import { runProgram } from './index.ts';

export function getCodeBlocks(page, language) {
  return [
    ...fs
      .readFileSync(`${ROOT}${page}`, 'utf8')
      .matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms')),
  ].map(([, code]) => code);
}

export function runExample(directory, code) {
  fs.mkdirSync(directory.path('node_modules'));
  fs.symlinkSync(`${ROOT}packages`, directory.path('node_modules/@ts'));
  const stdout = runProgram(process.execPath, [directory.write('example.mts', code)], {
    cwd: directory.path(),
    encoding: 'utf8',
  });
  expect(stdout).toBe([...code.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => `${line}\n`).join(''));
  expect(stdout).not.toBe('');
}
