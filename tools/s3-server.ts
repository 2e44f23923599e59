// Runs MinIO on loopback, for tests and benchmarks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { ensureProgram } from './conda.ts';

export const BUCKET = 'tsort-test';
const REGION = 'us-east-1';
const CREDENTIALS = { accessKeyId: 'test-access-key', secretAccessKey: 'test-secret-key' };
const START_TIMEOUT_MS = 60_000;

export interface S3Server {
  port: number;
  /** A client of the server, which has the bucket BUCKET. */
  client: S3Client;
  stop(): Promise<void>;
}

/** Returns the variables with which the AWS SDK contacts loopback at `port`, and nothing else. */
export function getS3Environment(port: number): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${port}`,
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${port}`,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    AWS_SESSION_TOKEN: '',
    AWS_PROFILE: '',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: '/dev/null',
    AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
  };
}

async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The server stores its data in `directory`, and is killed when this process exits. */
export async function startS3Server(directory: string): Promise<S3Server> {
  await ensureProgram('minio', 'minio-server');
  const port = await findFreePort();
  const args = [
    'server',
    '--quiet',
    '--address',
    `127.0.0.1:${port}`,
    '--certs-dir',
    join(directory, 'certs'),
    join(directory, 'data'),
  ];
  const env = {
    ...process.env,
    MINIO_ROOT_USER: CREDENTIALS.accessKeyId,
    MINIO_ROOT_PASSWORD: CREDENTIALS.secretAccessKey,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
    MINIO_CALLHOME_ENABLE: 'off',
  };
  const child = spawn('minio', args, { env, stdio: 'ignore' });
  const exit = once(child, 'exit');
  process.once('exit', () => child.kill('SIGKILL'));
  child.unref();
  const client = new S3Client({
    endpoint: `http://127.0.0.1:${port}`,
    region: REGION,
    credentials: CREDENTIALS,
    maxAttempts: 1,
  });
  for (const deadline = Date.now() + START_TIMEOUT_MS; ; await setTimeout(50)) {
    const error = await client.send(new CreateBucketCommand({ Bucket: BUCKET })).then(
      () => undefined,
      (reason) => reason,
    );
    if (!error) break;
    if (Date.now() > deadline) throw error;
  }
  async function stop(): Promise<void> {
    client.destroy();
    child.ref();
    child.kill('SIGKILL');
    await exit;
  }
  return { port, client, stop };
}
