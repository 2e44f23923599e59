import { quote, ROOT, TSORT } from '../../shell.ts';
import { ensureTemporal } from '../../temporal.ts';
import { type Contender, createSorterFactory, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import { declareGensortInput, RECORDS_PER_GIGABYTE, STANDARD_FLAGS } from '../record-inputs.ts';
import type { Workspace } from '../workspace.ts';

const INPUT_GIGABYTES = 4;
const CLUSTER_FLAGS = '--cluster dev-cluster/cluster.json';
/** Starts four nodes, prints the process id of `cluster up`, and waits until they are ready. */
const START_COMMAND = `rm -rf dev-cluster; ${TSORT} cluster up --nodes 4 --dir dev-cluster >up.log 2>&1 & echo $!; until grep -q ready up.log; do sleep 0.2; kill -0 $! || exit; done`;

function createSpark(workspace: Workspace, input: string): Contender {
  const classDirectory = workspace.declareFile(
    'spark-classes',
    `javac -cp "$SPARK_HOME/jars/*" -d "$OUT" ${quote(`${ROOT}tools/bench/peers/SparkSort.java`)}`,
  );
  const moduleFlags = ['java.nio', 'java.lang.invoke', 'java.util', 'sun.nio.ch']
    .map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`)
    .join(' ');
  const command = `java -Xmx8g -XX:+UseParallelGC ${moduleFlags} -cp "$SPARK_HOME/jars/*:${classDirectory}" SparkSort ${input} out`;
  return { ...createSorterFactory(workspace, input, STANDARD_FLAGS)('Spark', command), isSlow: true };
}

function createClusterSort(workspace: Workspace, input: string, name: string, args: string): Contender {
  return {
    name,
    command: `${TSORT} ${args} ${CLUSTER_FLAGS} in -o sorted --no-sync`,
    setupCommand: 'cat dev-cluster/*/sets/in/* >/dev/null',
    verify: () =>
      workspace.runCommand(
        `${TSORT} cluster validate ${CLUSTER_FLAGS} sorted --checksum ${workspace.getChecksum(input, STANDARD_FLAGS)} && ${TSORT} cluster remove ${CLUSTER_FLAGS} sorted`,
      ),
  };
}

export const clusterSuite: Suite = {
  name: 'cluster',
  title: 'Four nodes on this machine, 4 GB',
  isSequential: true,
  excludesBaseline: true,
  *generateComparisons(workspace) {
    const input = declareGensortInput(workspace, '', INPUT_GIGABYTES);
    const createSort = (name: string, args: string): Contender =>
      createClusterSort(workspace, input, name, args);
    let clusterPid: string | undefined;
    const setUpCluster = async (replicaCount: number): Promise<void> => {
      await ensureTemporal();
      clusterPid ??= workspace.runCommand(START_COMMAND).stdout.trim();
      const recordCount = workspace.scaleCount(INPUT_GIGABYTES * RECORDS_PER_GIGABYTE);
      workspace.runCommand(
        `${TSORT} cluster generate ${CLUSTER_FLAGS} ${recordCount} in --replicas ${replicaCount} --overwrite`,
      );
    };
    const commonFields = { runCount: LONG_ROW_RUN_COUNT, setUp: () => setUpCluster(1) };
    try {
      yield {
        ...commonFields,
        name: '`indy`',
        ours: createSort('tsort', 'indy'),
        peers: [createSpark(workspace, input)],
        target: { speedup: 10 },
      };
      const createLocalSort = createSorterFactory(workspace, input, STANDARD_FLAGS);
      yield {
        ...commonFields,
        name: '`indy --plaintext`',
        ours: createSort('tsort', 'indy --plaintext'),
        peers: [
          createLocalSort(
            'one machine',
            `${TSORT} indy --no-sync ${input} -o out`,
            `cat ${input} >/dev/null`,
          ),
        ],
        target: { slowdown: 2 },
      };
      yield {
        ...commonFields,
        name: '`demsort`, in rounds',
        // A share must exceed half of the budget, or its runs would stay in memory.
        ours: createSort('tsort', 'demsort --memory 2G'),
        peers: [createSort('indy', 'indy')],
      };
      const daytona = { ...createSort('no failure', 'daytona'), isSlow: true };
      yield {
        name: '`daytona`, a node killed after 5 s',
        ours: {
          ...daytona,
          name: 'tsort',
          command: `${daytona.command} & sleep 5; kill -9 $(<node.pid); wait $!`,
        },
        peers: [daytona],
        async setUp() {
          await setUpCluster(2);
          const { nodes } = JSON.parse(
            workspace.runCommand(`${TSORT} cluster status --json ${CLUSTER_FLAGS}`).stdout,
          );
          workspace.runCommand(`echo ${nodes[1].pid} >node.pid`);
        },
      };
    } finally {
      if (clusterPid)
        workspace.runCommand(`kill ${clusterPid}; tail --pid=${clusterPid} -f /dev/null; rm -rf dev-cluster`);
    }
  },
};
