// Configures the AWS SDK's client, and translates its errors.
import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import type { ErrorFactory } from './types.ts';

/** The SDK's default of 3 attempts gives up within a second, which is too soon for a job of hours. */
export const MAX_ATTEMPTS = Number(process.env.AWS_MAX_ATTEMPTS) || 8;
export const IDLE_TIMEOUT_MS = 60_000;
const CONNECTION_TIMEOUT_MS = 10_000;
/** S3 redirects a request from here to the bucket's region, and most compatible servers expect it. */
const DEFAULT_REGION = 'us-east-1';
/** Shorter secrets occur in ordinary words. */
const MIN_REDACTED_LENGTH = 4;

interface SdkError extends NodeJS.ErrnoException {
  $metadata?: { httpStatusCode?: number };
}

export interface ObjectAddress {
  Bucket: string;
  Key: string;
}

/** Returns the HTTP status of a failed request, or undefined if it got no response. */
export function getStatus(error: unknown): number | undefined {
  return (error as SdkError).$metadata?.httpStatusCode;
}

function createClient(): S3Client {
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3 } = process.env;
  let region: Promise<string> | undefined;
  const config: S3ClientConfig = {
    region: () => (region ??= new S3Client().config.region().catch(() => DEFAULT_REGION)),
    followRegionRedirects: true,
    // Few compatible servers have a DNS name for each bucket.
    forcePathStyle: Boolean(AWS_ENDPOINT_URL || AWS_ENDPOINT_URL_S3),
    maxAttempts: MAX_ATTEMPTS,
    // S3 has no checksum of a byte range.
    responseChecksumValidation: 'WHEN_REQUIRED',
    // Waiting for `100 Continue` would add a round trip to every part.
    expectContinueHeader: false,
    requestHandler: { connectionTimeout: CONNECTION_TIMEOUT_MS, socketTimeout: IDLE_TIMEOUT_MS },
  };
  return new S3Client(config);
}

export class Connection {
  readonly client = createClient();

  constructor(readonly createError: ErrorFactory) {}

  parseUrl(url: string): ObjectAddress {
    const [, Bucket, Key = ''] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/is.exec(url) ?? [];
    if (Bucket) return { Bucket, Key };
    // The URL is not repeated, since it may be s3://id:secret@bucket/key.
    throw this.createError(
      'INVALID_OPTION',
      'an S3 URL must be s3://bucket/key or s3://bucket/prefix/; credentials belong in the AWS configuration',
    );
  }

  /** Runs `request`, and translates its error to one with the message "cannot ACTION URL: CAUSE". */
  async run<Result>(
    action: string,
    url: string,
    request: (address: ObjectAddress) => Promise<Result>,
  ): Promise<Result> {
    const address = this.parseUrl(url);
    try {
      return await request(address);
    } catch (error) {
      throw await this.translateError(error, action, url);
    }
  }

  /** The result has no `cause`, because the SDK's error holds the signed request and the access key ID. */
  async translateError(error: unknown, action: string, url: string): Promise<Error> {
    const { name, message, code } = error as SdkError;
    const status = getStatus(error);
    const lacksCredentials = name === 'CredentialsProviderError';
    const isDenied = lacksCredentials || status === 401 || status === 403;
    // A response to HEAD has no body that names the error.
    const statusText = process.getBuiltinModule('node:http').STATUS_CODES[status ?? 0];
    const description =
      status && /^Unknown/.test(message) ? `HTTP ${status} ${statusText}` : message || code || name;
    let reason = status && !/^(Unknown|Error|\d)/.test(name) ? `${name}: ${description}` : description;
    if (lacksCredentials) reason += '; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE';
    else for (const secret of await this.listSecrets()) reason = reason.replaceAll(secret, '[redacted]');
    return this.createError(
      isDenied ? 'EACCES' : status === 404 ? 'ENOENT' : 'EIO',
      `cannot ${action} ${url}: ${reason}`,
    );
  }

  private async listSecrets(): Promise<string[]> {
    const credentials = await this.client.config.credentials().catch(() => undefined);
    return [credentials?.sessionToken, credentials?.secretAccessKey, credentials?.accessKeyId].filter(
      (secret): secret is string => secret !== undefined && secret.length >= MIN_REDACTED_LENGTH,
    );
  }
}
