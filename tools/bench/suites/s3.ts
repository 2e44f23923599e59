import fs from 'node:fs';
import { join } from 'node:path';
import { ensureProgram } from '../../conda.ts';
import { BUCKET, getS3Environment, startS3Server } from '../../s3-server.ts';
import { GENSORT, TSORT } from '../../shell.ts';
import { type Contender, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import { STANDARD_FLAGS } from '../record-inputs.ts';

const RECORD_COUNT = 20_000_000;
const MEMORY_MIB = 512;
const INPUT_URL = `s3://${BUCKET}/input`;
const OUTPUT_URL = `s3://${BUCKET}/out`;
/** Without its MD5 sums and signed payloads, which only slow it down here. */
const RCLONE =
  'rclone --config /dev/null --ignore-checksum --s3-disable-checksum --s3-use-unsigned-payload=true --s3-chunk-size 16M --s3-no-check-bucket';

export const s3Suite: Suite = {
  name: 's3',
  title: 'Records from S3 to S3, with MinIO on the same machine',
  excludesBaseline: true,
  *generateComparisons(workspace) {
    let checksum = '';
    const sortCommand = `${TSORT} sort ${STANDARD_FLAGS} --memory ${MEMORY_MIB}M`;
    const createContender = (name: string, command: string): Contender => ({
      name,
      command,
      setupCommand: `rm -f input; ${RCLONE} delete :s3:${BUCKET} --include out`,
      verify: () =>
        workspace.runCommand(
          `rm -f input; ${TSORT} check --checksum ${checksum} ${STANDARD_FLAGS} ${OUTPUT_URL}`,
        ),
    });
    yield {
      name: `2 GB, \`--memory ${MEMORY_MIB}M\``,
      ours: createContender('tsort', `${sortCommand} ${INPUT_URL} -o ${OUTPUT_URL}`),
      peers: [
        createContender(
          'between two rclone',
          `${RCLONE} copy :s3:${BUCKET}/input . && ${sortCommand} input -o out && ${RCLONE} copy out :s3:${BUCKET}`,
        ),
      ],
      target: { speedup: 1 },
      maxRssBytes: MEMORY_MIB * 2 ** 20,
      runCount: LONG_ROW_RUN_COUNT,
      async setUp() {
        await ensureProgram('rclone', 'rclone');
        const directory = join(workspace.directory, 'minio');
        const removeData = (): void => fs.rmSync(directory, { recursive: true, force: true });
        removeData();
        const environment = getS3Environment((await startS3Server(directory)).port);
        process.once('exit', removeData);
        Object.assign(process.env, environment, {
          RCLONE_S3_PROVIDER: 'Minio',
          RCLONE_S3_ENV_AUTH: 'true',
          RCLONE_S3_ENDPOINT: environment.AWS_ENDPOINT_URL,
        });
        checksum = workspace
          .runCommand(`${GENSORT} -c ${workspace.scaleCount(RECORD_COUNT)} ${INPUT_URL}`)
          .stderr.trim();
      },
    };
  },
};
