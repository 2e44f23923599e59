// A MinIO server for the tests of one file, and a proxy in front of it that injects faults.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  GetObjectCommand,
  ListMultipartUploadsCommand,
  PutObjectCommand,
  paginateListObjectsV2,
} from '@aws-sdk/client-s3';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { BUCKET, getS3Environment, startS3Server } from '../s3-server.ts';

function getOperation({ method, url }) {
  const { searchParams } = new URL(url, 'http://127.0.0.1');
  if (searchParams.has('uploadId')) return { PUT: 'uploadPart', POST: 'complete', DELETE: 'abort' }[method];
  if (searchParams.has('uploads')) return method === 'POST' ? 'create' : 'listUploads';
  return searchParams.has('list-type') ? 'list' : method.toLowerCase();
}

function sendError(response, status, code, message = code) {
  response.writeHead(status, { 'content-type': 'application/xml' });
  response.end(`<Error><Code>${code}</Code><Message>${message}</Message></Error>`);
}

const ERROR_FAULTS = {
  throttle: (_, response) => sendError(response, 503, 'SlowDown'),
  serverError: (_, response) => sendError(response, 500, 'InternalError'),
  deny: (request, response) => sendError(response, 403, 'AccessDenied', request.headers.authorization),
  dropRequest: (request) => request.socket.destroy(),
  hang: () => {},
};

/**
 * `chooseFault(operation, request)` may return a key of ERROR_FAULTS; 'dropResponse', after the server has done the work;
 * 'cutBody'; or 'corruptBody', which changes a byte of the request.
 */
async function startProxy(serverPort, chooseFault) {
  const operations = [];
  const proxy = http.createServer(async (request, response) => {
    const operation = getOperation(request);
    operations.push(operation);
    const body = Buffer.concat(await request.toArray().catch(() => []));
    const fault = await chooseFault(operation, request);
    if (fault in ERROR_FAULTS || !request.complete) return ERROR_FAULTS[fault]?.(request, response);
    if (fault === 'corruptBody') body[0] ^= 1;
    const { method, url: path, headers } = request;
    const upstream = http.request({ host: '127.0.0.1', port: serverPort, method, path, headers }).end(body);
    upstream.on('error', () => response.destroy());
    upstream.on('response', async (reply) => {
      const bytes = Buffer.concat(await reply.toArray());
      if (fault === 'dropResponse') return response.destroy();
      response.writeHead(reply.statusCode, reply.headers);
      if (fault !== 'cutBody' || bytes.length < 2) return response.end(bytes);
      response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return { operations, env: getS3Environment(proxy.address().port) };
}

/** Starts the server before the file's tests, and points this process and its children to it. */
export function useS3Server() {
  let server;
  let directory;
  let prefixCount = 0;
  beforeAll(async () => {
    directory = fs.mkdtempSync(join(tmpdir(), 'tsort-s3-'));
    server = await startS3Server(directory);
    for (const [name, value] of Object.entries(getS3Environment(server.port))) vi.stubEnv(name, value);
  }, 300_000);
  afterAll(async () => {
    await server?.stop();
    fs.rmSync(directory, { recursive: true, force: true });
  });

  const getAddress = (url) => ({ Bucket: BUCKET, Key: url.slice(`s3://${BUCKET}/`.length) });
  const read = async (url) =>
    Buffer.from(
      await (await server.client.send(new GetObjectCommand(getAddress(url)))).Body.transformToByteArray(),
    );
  async function list(prefix) {
    const { Bucket, Key: Prefix } = getAddress(prefix);
    const pages = await Array.fromAsync(paginateListObjectsV2({ client: server.client }, { Bucket, Prefix }));
    return pages.flatMap(({ Contents = [] }) => Contents.map(({ Key }) => Key.slice(Prefix.length)));
  }
  return {
    createPrefix: () => `s3://${BUCKET}/test-${prefixCount++}/`,
    async write(url, Body) {
      await server.client.send(new PutObjectCommand({ ...getAddress(url), Body }));
      return url;
    },
    read,
    list,
    readParts: async (prefix) =>
      Promise.all(
        (await list(prefix)).filter((name) => name.startsWith('part-')).map((name) => read(prefix + name)),
      ),
    /** Returns the keys of the open uploads under `prefix`. */
    async listUploads(prefix) {
      const { Uploads = [] } = await server.client.send(new ListMultipartUploadsCommand({ Bucket: BUCKET }));
      return Uploads.map(({ Key }) => Key).filter((key) => key.startsWith(getAddress(prefix).Key));
    },
    startProxy: (chooseFault) => startProxy(server.port, chooseFault),
  };
}
