import { GENSORT, NODE, TSORT, VALSORT } from '../../shell.ts';
import {
  type Contender,
  createLowerBound,
  createPrintingContender,
  createSorterFactory,
  type Suite,
} from '../contenders.ts';
import {
  declareGensortInput,
  declareSortedInput,
  RECORDS_PER_GIGABYTE,
  STANDARD_FLAGS,
} from '../record-inputs.ts';

/** The checksum of the first 10^8 binary records, as published by the Themis project. */
const CHECKSUM_1E8 = '2faf4162801872c';
const STARTUP_RUN_COUNT = 41;

export const toolsSuite: Suite = {
  name: 'tools',
  title: 'gensort and valsort',
  *generateComparisons(workspace) {
    const input = declareGensortInput(workspace);
    const getChecksum = (): string => workspace.getChecksum(input, STANDARD_FLAGS);
    const crcLoop = workspace.declarePeer('crc-loop', [], '-lz');
    const createCrcLoop = (passCount: number): Contender =>
      createPrintingContender('zlib loop', `${crcLoop} ${input} ${passCount}`, getChecksum);
    const createFileWriter = (name: string, command: string, expectedFile: string): Contender => ({
      name,
      command,
      verify: () => workspace.runCommand(`cmp out ${expectedFile}`),
    });
    yield {
      name: '`valsort`, 1 GB',
      ours: createPrintingContender('valsort', `${VALSORT} ${declareSortedInput(workspace)}`, getChecksum),
      peers: [createCrcLoop(1)],
      target: { speedup: 2.5 },
    };
    yield {
      name: '`gensort -c` to /dev/null, 10^8 records',
      ours: createPrintingContender('gensort', `${GENSORT} -c 1e8 /dev/null`, () => CHECKSUM_1E8),
      peers: [createCrcLoop(Math.round(10 / workspace.scale))],
      target: { speedup: 3 },
    };
    for (const flags of ['', ' -c']) {
      yield {
        name: `\`gensort${flags}\` to a file, 1 GB`,
        ours: createFileWriter(
          'gensort',
          `${GENSORT}${flags} ${workspace.scaleCount(RECORDS_PER_GIGABYTE)} out`,
          input,
        ),
        peers: [createFileWriter('cp', `cp ${input} out`, input)],
        target: { slowdown: 1.3 },
      };
    }

    const smallInput = workspace.declareFile('small.dat', `${GENSORT} 1000 "$OUT"`);
    const smallSortedInput = workspace.declareFile(
      'small-sorted.dat',
      `${TSORT} indy ${smallInput} -o "$OUT"`,
    );
    const startupContenders = [
      createFileWriter('gensort', `${GENSORT} 1000 out`, smallInput),
      createPrintingContender('valsort', `${VALSORT} ${smallSortedInput}`, () => 'SUCCESS'),
      createSorterFactory(
        workspace,
        smallInput,
        STANDARD_FLAGS,
      )('tsort indy', `${TSORT} indy ${smallInput} -o out`),
    ];
    for (const ours of startupContenders) {
      yield {
        name: `\`${ours.name}\`, 1,000 records`,
        ours,
        peers: [createLowerBound('node -e 0', `${NODE} -e 0`)],
        target: { slowdown: 2 },
        runCount: STARTUP_RUN_COUNT,
      };
    }
  },
};
