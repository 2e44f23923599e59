// Opens a report in a real browser. CHROMIUM sets the executable, and an optional argument is the path of a screenshot.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GENSORT, quote, runShell, TSORT } from '../shell.ts';

const INPUT_NAME = '<img src=x onerror="document.title=1">&amp;<script>.dat';
const directory = fs.mkdtempSync(join(tmpdir(), 'tsort-report-'));
process.on('exit', () => fs.rmSync(directory, { recursive: true, force: true }));

runShell(
  `${GENSORT} -s 3e6 ${quote(INPUT_NAME)} && ${TSORT} daytona ${quote(INPUT_NAME)} -o out --report report.html`,
  directory,
);
const flags = [
  '--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync',
  '--user-data-dir=profile --window-size=1000,1100',
  process.getuid?.() === 0 ? '--no-sandbox' : '', // Chromium does not start as root without this flag.
];
const runBrowser = (action: string): string =>
  runShell(
    `${process.env.CHROMIUM ?? 'chromium'} ${flags.join(' ')} ${action} file://$PWD/report.html`,
    directory,
  ).stdout;

const page = runBrowser('--dump-dom');
assert.match(
  page,
  /<h1>tsort daytona &lt;img src=x onerror="document.title=1"&gt;&amp;amp;&lt;script&gt;\.dat /,
);
assert.doesNotMatch(page, /<img|<script|<link/);
assert.equal(page.match(/<svg/g)?.length, 3);
for (const text of ['thread 1', 'partition', 'merge', 'The bottleneck was'])
  assert(page.includes(text), text);
if (process.argv[2]) runBrowser(`--screenshot=${quote(resolve(process.argv[2]))}`);
console.log('the report shows its three charts, and markup in a file name is escaped');
