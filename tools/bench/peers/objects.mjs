// objects.mjs SORTER COUNT [PATH_OF_TS_SORT]: sorts objects by a number, spilling, and verifies the result.
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const [sorter, count, libraryPath] = [process.argv[2], Number(process.argv[3]), process.argv[4]];
/** The number of objects that a peer holds in memory. It is their fastest setting, and uses more memory than tsort gets. */
const PEER_CHUNK_LENGTH = 500_000;
const CITIES = ['Lagos', 'Lima', 'Oslo', 'Pune', 'Quito', 'Riga', 'Seoul'];

function* generateObjects() {
  for (let id = 0; id < count; id++) {
    const score = (Math.imul(id, 0x9e3779b1) >>> 0) / 1000;
    yield { id, name: `user-${id.toString(36)}`, city: CITIES[id % 7], score, active: id % 3 === 0 };
  }
}

function* formatJsonLines(values) {
  let text = '';
  for (const value of values) {
    text += `${JSON.stringify(value)}\n`;
    if (text.length < 65_536) continue;
    yield text;
    text = '';
  }
  yield text;
}

async function* readJsonLines(path) {
  for await (const line of createInterface({ input: fs.createReadStream(path) })) yield JSON.parse(line);
}

const tempDirectory = fs.mkdtempSync('objects-');
const SORTERS = {
  async tsort() {
    return (await import(libraryPath)).sortValues(generateObjects(), {
      key: (value) => value.score,
      memory: 200 * 2 ** 20,
      tempDir: tempDirectory,
    });
  },
  async 'external-sorting'() {
    const { default: module } = await import('external-sorting');
    const output = fs.createWriteStream(`${tempDirectory}/out`);
    const input = Readable.from(formatJsonLines(generateObjects()), { objectMode: false });
    const options = {
      input,
      output,
      tempDir: tempDirectory,
      deserializer: JSON.parse,
      serializer: JSON.stringify,
      maxHeap: PEER_CHUNK_LENGTH,
    };
    await (module.default ?? module)(options).asc((value) => value.score);
    return readJsonLines(`${tempDirectory}/out`);
  },
  async 'external-merge-sort'() {
    let fileCount = 0;
    const store = {
      async dispose() {},
      async write(chunk) {
        const path = `${tempDirectory}/${fileCount++}`;
        await fs.promises.writeFile(path, formatJsonLines(chunk));
        return readJsonLines(path);
      },
    };
    return (await import('external-merge-sort')).sort(generateObjects(), {
      maxSize: PEER_CHUNK_LENGTH,
      comparer: (a, b) => a.score - b.score,
      store,
    });
  },
};

let [objectCount, idSum, previousScore] = [0, 0, -1];
for await (const { id, score } of await SORTERS[sorter]()) {
  if (score < previousScore) throw new Error('out of order');
  [objectCount, idSum, previousScore] = [objectCount + 1, idSum + id, score];
}
fs.rmSync(tempDirectory, { recursive: true });
console.log(objectCount === count && idSum === (count * (count - 1)) / 2 ? 'SUCCESS' : 'objects were lost');
