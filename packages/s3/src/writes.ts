// Requests that write. The SDK repeats a request whose response was lost, so each of these may have run twice.
import { randomUUID } from 'node:crypto';
import {
  AbortMultipartUploadCommand,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  ListMultipartUploadsCommand,
  PutObjectCommand,
  UploadPartCommand,
} from '@aws-sdk/client-s3';
import { type Connection, getStatus, type ObjectAddress } from './connection.ts';
import { headObject } from './reads.ts';
import type { ObjectInfo, PartReceipt, Upload } from './types.ts';

/** S3 reports the start of an upload in whole seconds. */
const TIME_RESOLUTION_MS = 1000;

/** AWS_REQUEST_CHECKSUM_CALCULATION=when_required turns checksums off, for a server that rejects them. */
async function chooseChecksumAlgorithm({ client }: Connection): Promise<'CRC32' | undefined> {
  return (await client.config.requestChecksumCalculation()) === 'WHEN_SUPPORTED' ? 'CRC32' : undefined;
}

/** Returns whether the object is the one that was written with `token`. */
async function isWrittenWith(connection: Connection, url: string, token: string): Promise<boolean> {
  return (await headObject(connection, url))?.token === token;
}

export async function replaceObject(
  connection: Connection,
  url: string,
  Body: string,
  previous: ObjectInfo | undefined,
): Promise<void> {
  const token = randomUUID();
  const condition = previous ? { IfMatch: previous.etag } : { IfNoneMatch: '*' };
  const isWritten = await connection.run('write', url, (address) =>
    connection.client
      .send(new PutObjectCommand({ ...address, ...condition, Body, Metadata: { tsort: token } }))
      .then(
        () => true,
        (error) => ([404, 409, 412].includes(getStatus(error)!) ? false : Promise.reject(error)),
      ),
  );
  if (isWritten || (await isWrittenWith(connection, url, token))) return;
  throw connection.createError('BUSY', `cannot write ${url}: another job has written it meanwhile`);
}

export async function removeObject(connection: Connection, url: string): Promise<void> {
  await connection.run('delete', url, (address) => connection.client.send(new DeleteObjectCommand(address)));
}

/** Aborts the uploads that earlier attempts created since `startTimeMs`, and whose IDs never arrived. */
export async function abortLostUploads(
  { client }: Connection,
  address: ObjectAddress,
  startTimeMs: number,
  keptId: string | undefined,
): Promise<void> {
  const { Uploads = [] } = await client.send(
    new ListMultipartUploadsCommand({ Bucket: address.Bucket, Prefix: address.Key }),
  );
  const minTimeMs = startTimeMs + client.config.systemClockOffset - TIME_RESOLUTION_MS;
  for (const { Key, UploadId, Initiated } of Uploads)
    if (Key === address.Key && UploadId !== keptId && Initiated!.getTime() >= minTimeMs)
      await client.send(new AbortMultipartUploadCommand({ ...address, UploadId }));
}

export function createUpload(connection: Connection, url: string): Promise<Upload> {
  return connection.run('write', url, async (address) => {
    const token = randomUUID();
    const startTimeMs = Date.now();
    const ChecksumAlgorithm = await chooseChecksumAlgorithm(connection);
    const outcome = await connection.client
      .send(new CreateMultipartUploadCommand({ ...address, ChecksumAlgorithm, Metadata: { tsort: token } }))
      .catch((error) => error);
    // Listing uploads needs a permission that the job may lack.
    if (outcome.$metadata?.attempts > 1)
      await abortLostUploads(connection, address, startTimeMs, outcome.UploadId).catch(() => {});
    if (outcome instanceof Error) throw outcome;
    return { url, uploadId: outcome.UploadId, token };
  });
}

export function uploadPart(
  connection: Connection,
  { url, uploadId }: Upload,
  PartNumber: number,
  Body: Uint8Array,
  abortSignal: AbortSignal,
): Promise<PartReceipt> {
  return connection.run('write', url, async (address) => {
    const ChecksumAlgorithm = await chooseChecksumAlgorithm(connection);
    const command = new UploadPartCommand({
      ...address,
      UploadId: uploadId,
      PartNumber,
      Body,
      ChecksumAlgorithm,
    });
    // The signature covers the CRC-32, so a SHA-256 of the body would only cost time on both sides.
    if (ChecksumAlgorithm)
      command.middlewareStack.add(
        (next) => (args) => {
          (args.request as { headers: Record<string, string> }).headers['x-amz-content-sha256'] =
            'UNSIGNED-PAYLOAD';
          return next(args);
        },
        { step: 'build' },
      );
    const { ETag, ChecksumCRC32 } = await connection.client.send(command, { abortSignal });
    return { etag: ETag!, crc32: ChecksumCRC32 };
  });
}

export async function completeUpload(
  connection: Connection,
  { url, uploadId, token }: Upload,
  receipts: readonly PartReceipt[],
): Promise<void> {
  const Parts = receipts.map(({ etag, crc32 }, index) => ({
    PartNumber: index + 1,
    ETag: etag,
    ChecksumCRC32: crc32,
  }));
  try {
    await connection.run('write', url, (address) =>
      connection.client.send(
        new CompleteMultipartUploadCommand({ ...address, UploadId: uploadId, MultipartUpload: { Parts } }),
      ),
    );
  } catch (error) {
    if (!(await isWrittenWith(connection, url, token).catch(() => false))) throw error;
  }
}

export async function abortUpload(connection: Connection, { url, uploadId }: Upload): Promise<void> {
  await connection.run('abort the upload of', url, (address) =>
    connection.client
      .send(new AbortMultipartUploadCommand({ ...address, UploadId: uploadId }))
      .catch((error) => getStatus(error) === 404 || Promise.reject(error)),
  );
}
