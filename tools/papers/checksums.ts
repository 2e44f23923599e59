// Recomputes the input checksums published in the papers, without storing records. It resumes after an interruption.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { GENSORT, ROOT, runShell } from '../shell.ts';

const RECORDS_PER_STEP = 500_000_000n;
const PAPERS = [
  { name: 'DEMSort, MinuteSort', flags: '--teragen', records: 9_552_691_200n, checksum: '11cb255282001dccb' },
  { name: 'DEMSort, TeraByte', flags: '--teragen', records: 10_003_415_040n, checksum: '12a212a4122242209' },
];
const TENCENT = {
  name: 'Tencent Sort, MinuteSort',
  flags: '',
  records: 368_640_000_000n,
  checksum: '2aea52e4226ffea5d0',
};

const { values } = parseArgs({
  options: {
    tencent: { type: 'boolean', default: false },
    state: { type: 'string', default: `${ROOT}node_modules/.cache/paper-checksums.log` },
  },
});

// The state file has one line per completed step, with gensort's arguments and the resulting checksum.
fs.mkdirSync(dirname(values.state), { recursive: true });
fs.appendFileSync(values.state, '\n');
const checksumsByArguments = new Map(
  [...fs.readFileSync(values.state, 'utf8').matchAll(/^(.+) = ([\da-f]+);$/gm)].map(([, args, sum]) => [
    args!,
    sum!,
  ]),
);

for (const { name, flags, records, checksum } of values.tencent ? [...PAPERS, TENCENT] : PAPERS) {
  let total = 0n;
  for (let start = 0n; start < records; start += RECORDS_PER_STEP) {
    const args = `-c ${flags} -b${start} ${records - start < RECORDS_PER_STEP ? records - start : RECORDS_PER_STEP}`;
    if (!checksumsByArguments.has(args)) {
      if (process.stderr.isTTY) process.stderr.write(`${name}: ${(100n * start) / records}%\r`);
      checksumsByArguments.set(args, runShell(`${GENSORT} ${args} /dev/null`).stderr.trim());
      fs.appendFileSync(values.state, `${args} = ${checksumsByArguments.get(args)};\n`);
    }
    total += BigInt(`0x${checksumsByArguments.get(args)}`);
  }
  const matches = total.toString(16) === checksum;
  console.log(
    `${name}: ${records} records, checksum ${total.toString(16)}, ${matches ? 'as published' : `expected ${checksum}`}`,
  );
  if (!matches) process.exitCode = 1;
}
