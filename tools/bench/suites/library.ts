import { NODE, quote, ROOT } from '../../shell.ts';
import { type Contender, createPrintingContender, type Suite } from '../contenders.ts';

export const LIBRARY_PATH = `${ROOT}packages/sort/dist/index.js`;

export const librarySuite: Suite = {
  name: 'library',
  title: 'JavaScript values through the library, spilling',
  *generateComparisons(workspace) {
    const installDirectory = workspace.declareNodePeers();
    const createSorter = (name: string): Contender => ({
      ...createPrintingContender(
        name,
        `${NODE} ./${installDirectory}/objects.mjs ${name} ${workspace.scaleCount(5e6)} ${quote(LIBRARY_PATH)}`,
        () => 'SUCCESS',
      ),
      isSlow: name !== 'tsort',
    });
    yield {
      name: '5 million objects',
      ours: createSorter('tsort'),
      // objects.mjs also supports external-sorting, which is omitted because it takes many minutes.
      peers: [createSorter('external-merge-sort')],
      target: { speedup: 3 },
    };
  },
};
