import { TSORT } from '../../shell.ts';
import { createLowerBound, createSorterFactory, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import { declareGensortInput, STANDARD_FLAGS } from '../record-inputs.ts';
import { SMALL_MEMORY_BYTES } from './records.ts';

const WRITE_BLOCK_BYTES = 4_096_000;

export const diskSuite: Suite = {
  name: 'disk',
  title: 'Fixed-length records, 10 GB, cold and synced',
  *generateComparisons(workspace) {
    const input = declareGensortInput(workspace, '', 10);
    const evictCommand = `sync; dd if=${input} iflag=nocache count=0 status=none`;
    const createSorter = createSorterFactory(workspace, input, STANDARD_FLAGS);
    const readCommand = `dd if=${input} of=/dev/null bs=4M iflag=direct status=none`;
    // Some disks skip writing zeros, so the lower bound writes one cached gigabyte of records ten times.
    const cachedInput = declareGensortInput(workspace);
    const blockCount = workspace.scaleCount(1e9 / WRITE_BLOCK_BYTES);
    const writeCommand = `for n in {0..9}; do dd if=${cachedInput} of=out bs=${WRITE_BLOCK_BYTES} seek=$((n * ${blockCount})) oflag=direct conv=notrunc status=none; done; sync out`;
    const lowerBound = createLowerBound(
      'direct read, then write',
      `${readCommand}; ${writeCommand}`,
      `${evictCommand}; cat ${cachedInput} >/dev/null`,
    );
    yield {
      name: '`daytona`',
      ours: createSorter('tsort', `${TSORT} daytona ${input} -o out`, evictCommand),
      peers: [lowerBound],
      runCount: LONG_ROW_RUN_COUNT,
      target: { slowdown: 1.15 },
    };
    yield {
      name: '`daytona --memory 256M`',
      ours: createSorter('tsort', `${TSORT} daytona --memory 256M ${input} -o out`, evictCommand),
      peers: [lowerBound],
      runCount: LONG_ROW_RUN_COUNT,
      target: { slowdown: 2.3 },
      maxRssBytes: SMALL_MEMORY_BYTES,
    };
    const copyCommand = `dd if=${input} of=out bs=4M iflag=direct oflag=direct status=none; sync`;
    yield {
      name: '`demsort --memory 1G --in-place`',
      ours: createSorter('tsort', `${TSORT} demsort --memory 1G --in-place out`, copyCommand),
      peers: [
        createSorter('demsort --memory 1G', `${TSORT} demsort --memory 1G ${input} -o out`, evictCommand),
      ],
      runCount: LONG_ROW_RUN_COUNT,
      target: { slowdown: 1.3 },
    };
  },
};
