// Declares the text inputs. Each function returns the file's name in the workspace.
import { createRandom, type Random, sampleUniform, sampleZipf, writeChunks } from './random.ts';
import type { Workspace } from './workspace.ts';

const MAX_LINES_PER_CHUNK = 10_000;

function generateWords(wordCount: number): string[] {
  const random = createRandom(wordCount);
  const sampleLetter = (): string => 'etaoinshrdlcumwfgypbvk'[Math.floor(22 * random() ** 1.5)]!;
  return Array.from({ length: wordCount }, () =>
    Array.from({ length: 3 + sampleUniform(random, 7) }, sampleLetter).join(''),
  );
}

function declareTextFile(
  workspace: Workspace,
  name: string,
  unscaledLineCount: number,
  header: string,
  createLineGenerator: (random: Random) => (lineIndex: number) => string,
): string {
  function* generateChunks(): Generator<string> {
    const generateLine = createLineGenerator(createRandom(3));
    const lineCount = workspace.scaleCount(unscaledLineCount);
    yield header;
    for (let firstIndex = 0; firstIndex < lineCount; firstIndex += MAX_LINES_PER_CHUNK) {
      const length = Math.min(MAX_LINES_PER_CHUNK, lineCount - firstIndex);
      yield `${Array.from({ length }, (_, index) => generateLine(firstIndex + index)).join('\n')}\n`;
    }
  }
  return workspace.declareFile(name, (path) => writeChunks(path, generateChunks()));
}

export function declarePlainLines(workspace: Workspace, sizeFactor = 1): string {
  return declareTextFile(workspace, `lines-${sizeFactor}.txt`, 1e7 * sizeFactor, '', (random) => {
    const bytes = Buffer.alloc(75);
    return () => {
      for (let offset = 0; offset < bytes.length; offset += 3)
        bytes.writeUIntLE(sampleUniform(random, 2 ** 24), offset, 3);
      return bytes.toString('base64').slice(0, 99);
    };
  });
}

export function declareUrls(workspace: Workspace): string {
  return declareTextFile(workspace, 'urls.txt', 8e6, '', (random) => {
    const words = generateWords(20_000);
    const sampleWord = (wordCount: number): string => words[sampleZipf(random, wordCount)]!;
    return () =>
      `https://www.${sampleWord(300)}.example.com/${sampleWord(20)}/${sampleWord(2000)}/${sampleWord(20_000)}?id=${sampleUniform(random, 1e7)}`;
  });
}

export function declareLogLines(workspace: Workspace): string {
  return declareTextFile(workspace, 'access.log', 8e6, '', (random) => {
    const words = generateWords(5000);
    return (index) => {
      const time = new Date(1.7e12 + 11 * index).toISOString();
      const host = `10.${sampleUniform(random, 4)}.${sampleUniform(random, 256)}.${sampleUniform(random, 256)}`;
      const path = `/${words[sampleZipf(random, 50)]}/${words[sampleZipf(random, 5000)]}`;
      return `${time} ${host} ${random() < 0.8 ? 'GET' : 'POST'} ${path} ${random() < 0.9 ? 200 : 404} ${sampleUniform(random, 1e5)}`;
    };
  });
}

export function declareSalesCsv(workspace: Workspace, sizeFactor = 1): string {
  return declareTextFile(
    workspace,
    `sales-${sizeFactor}.csv`,
    8e6 * sizeFactor,
    'id,date,city,product,amount,note\n',
    (random) => {
      const words = generateWords(5000);
      const sampleWord = (): string => words[sampleUniform(random, 5000)]!;
      return (index) => {
        const date = new Date(1.6e12 + 864e5 * sampleUniform(random, 1000)).toISOString().slice(0, 10);
        const note =
          random() < 0.2
            ? `"${sampleWord()}, ${sampleWord()} ${sampleWord()}"`
            : `${sampleWord()} ${sampleWord()} ${sampleWord()}`;
        return `${index},${date},${words[sampleZipf(random, 1000)]},${sampleWord()},${(sampleUniform(random, 1e6) / 100).toFixed(2)},${note}`;
      };
    },
  );
}

export function declareJsonEvents(workspace: Workspace): string {
  return declareTextFile(workspace, 'events.jsonl', 2.8e6, '', (random) => {
    const words = generateWords(50_000);
    const sampleWord = (): string => words[sampleZipf(random, words.length)]!;
    return (index) =>
      JSON.stringify({
        id: index,
        time: new Date(1.7e12 + 11 * index).toISOString(),
        user: { id: sampleUniform(random, 1e6), name: sampleWord(), isActive: random() < 0.9 },
        tags: Array.from({ length: sampleUniform(random, 4) }, sampleWord),
        amount: sampleUniform(random, 1e6) / 100,
        note: `${sampleWord()} ${random() < 0.1 ? `"${sampleWord()}"` : sampleWord()} ${sampleWord()}`,
      });
  });
}

/** Declares the logs of eight web servers over the same two months, one after the other, in the combined log format. */
export function declareWebLog(workspace: Workspace): string {
  const lineCount = 6.4e6;
  return declareTextFile(workspace, 'web.log', lineCount, '', (random) => {
    const words = generateWords(5000);
    const sampleWord = (): string => words[sampleZipf(random, words.length)]!;
    return (index) => {
      const milliseconds = 1.7e12 + 6500 * (index % (lineCount / 8)) + sampleUniform(random, 30_000);
      const [, day, month, year, time] = new Date(milliseconds).toUTCString().split(' ');
      const host = `10.${sampleUniform(random, 4)}.${sampleUniform(random, 256)}.${sampleUniform(random, 256)}`;
      const request = `"GET /${sampleWord()}/${sampleWord()} HTTP/1.1" 200 ${sampleUniform(random, 1e5)}`;
      return `${host} - - [${day}/${month}/${year}:${time} +0000] ${request} "https://example.com/${sampleWord()}" "Mozilla/5.0 (X11; Linux x86_64)"`;
    };
  });
}

export function declareIntegers(workspace: Workspace): string {
  return declareTextFile(
    workspace,
    'integers.txt',
    5e7,
    '',
    (random) => () => String(sampleUniform(random, 2e9) - 1e9),
  );
}

export function declareRepeatedWords(workspace: Workspace): string {
  return declareTextFile(workspace, 'words.txt', 7e7, '', (random) => {
    const words = generateWords(200_000);
    return () => words[sampleZipf(random, words.length)]!;
  });
}

/** Declares lines of a package name with its version, a download count and a description. */
export function declareVersionLines(workspace: Workspace): string {
  return declareTextFile(workspace, 'versions.txt', 1e7, '', (random) => {
    const words = generateWords(5000);
    const sampleWord = (): string => words[sampleZipf(random, words.length)]!;
    return () => {
      const version = [12, 30, 120].map((count) => sampleUniform(random, count)).join('.');
      const description = Array.from({ length: 4 }, sampleWord).join(' ');
      return `${sampleWord()}-${version} ${sampleUniform(random, 1e6)} ${description}`;
    };
  });
}

/** Declares numbers in the format of printf's `%.18e`, which is the default of NumPy's savetxt. */
export function declareFloats(workspace: Workspace): string {
  return declareTextFile(workspace, 'floats.txt', 5e5, '', (random) => () => {
    const value = (random() + random() / 2 ** 32 - 0.5) * 10 ** (sampleUniform(random, 13) - 6);
    return value.toExponential(18).replace(/e([+-])(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);
  });
}
