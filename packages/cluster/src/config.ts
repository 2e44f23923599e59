// The cluster file, which holds the Temporal address and the shared secret that nodes and clients need.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { runSystemCall, TsortError, tryOrUndefined } from '@ts/runtime';
import { deriveKey } from '@ts/shuffle';

const FORMAT = 'tsort-cluster';
const SECRET_BYTES = 32;
const PERMISSIONS_OF_OTHERS = 0o006;

/** Paths are relative to the cluster file. */
export interface TemporalTls {
  ca?: string;
  cert?: string;
  key?: string;
  serverName?: string;
}

export interface ClusterSettings {
  /** HOST:PORT of the Temporal server. */
  address: string;
  namespace: string;
  tls?: TemporalTls;
  /** If true, transfers between nodes are authenticated but not encrypted. */
  plaintext?: boolean;
}

export interface ClusterConfig extends ClusterSettings {
  secret: Uint8Array;
  /** Temporal's API key, with which the connection uses TLS. It is never stored in the cluster file. */
  apiKey?: string;
}

/**
 * Writes a cluster file with mode 0600. Without `secret`, it generates one and refuses to replace an existing file.
 */
export function writeClusterFile(path: string, settings: ClusterSettings, secret?: Uint8Array): void {
  const { address, namespace, tls, plaintext } = settings;
  const file = {
    format: FORMAT,
    version: 1,
    address,
    namespace,
    tls,
    plaintext,
    secret: Buffer.from(secret ?? randomBytes(SECRET_BYTES)).toString('hex'),
  };
  runSystemCall(`write ${path}`, () =>
    fs.writeFileSync(path, `${JSON.stringify(file, null, 2)}\n`, { flag: secret ? 'w' : 'wx', mode: 0o600 }),
  );
}

/** Takes Temporal's API key from TEMPORAL_API_KEY. */
export function readClusterFile(path: string): ClusterConfig {
  if (
    runSystemCall(`read ${path}`, () => fs.statSync(path)).mode & PERMISSIONS_OF_OTHERS &&
    process.platform !== 'win32'
  )
    throw new TsortError(
      'EACCES',
      `${path} holds the cluster's secret, but every user can access it; run \`chmod 600\` on it`,
    );
  const text = runSystemCall(`read ${path}`, () => fs.readFileSync(path, 'utf8'));
  const { format, version, address, namespace, tls, plaintext, secret } =
    tryOrUndefined(() => JSON.parse(text.replace(/^\ufeff/, ''))) ?? {};
  const isComplete =
    typeof address === 'string' && typeof namespace === 'string' && /^([\da-f]{2}){16,}$/i.test(secret);
  if (format === FORMAT && version > 1)
    throw new TsortError('INVALID_INPUT', `${path} was written by a newer tsort`);
  if (format !== FORMAT || !isComplete) {
    throw new TsortError(
      'INVALID_INPUT',
      `${path} is not a cluster file; create one with \`tsort cluster init\``,
    );
  }
  const resolvePath = (file: string | undefined): string | undefined => file && resolve(dirname(path), file);
  const files = tls && {
    ...tls,
    ca: resolvePath(tls.ca),
    cert: resolvePath(tls.cert),
    key: resolvePath(tls.key),
  };
  return {
    address,
    namespace,
    tls: files,
    plaintext: plaintext === true,
    secret: Buffer.from(secret, 'hex'),
    apiKey: process.env.TEMPORAL_API_KEY || undefined,
  };
}

/** Returns the options for connecting to Temporal. */
export function getConnectionOptions({ address, tls, apiKey }: ClusterConfig): {
  address: string;
  apiKey: string | undefined;
  tls: TlsOptions | undefined;
} {
  const readFile = (path: string): Buffer => runSystemCall(`read ${path}`, () => fs.readFileSync(path));
  return {
    address,
    apiKey,
    tls: tls && {
      serverNameOverride: tls.serverName,
      serverRootCACertificate: tls.ca ? readFile(tls.ca) : undefined,
      clientCertPair: tls.cert && tls.key ? { crt: readFile(tls.cert), key: readFile(tls.key) } : undefined,
    },
  };
}

type TlsOptions = import('@temporalio/client').TLSConfig;

/**
 * Returns the task queue of the cluster's workflows. It is derived from the secret, so clusters can share a
 * namespace.
 */
export function getClusterQueue({ secret }: ClusterConfig): string {
  return `tsort-${deriveKey(secret, 'queue name').toString('hex', 0, 8)}`;
}

export function getNodeQueue(config: ClusterConfig, node: string): string {
  return `${getClusterQueue(config)}-${node}`;
}

/** Validates the name of a data set or a node, which is used as a file name. */
export function requireName(kind: string, name: string): string {
  if (typeof name === 'string' && /^\w[\w.-]{0,127}$/.test(name)) return name;
  const rule = 'up to 128 letters, digits, dots, dashes and underscores, not starting with a dot or dash';
  throw new TsortError('INVALID_OPTION', `'${name}' is not a valid name for ${kind}: use ${rule}`);
}
