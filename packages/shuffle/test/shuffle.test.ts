import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { ShuffleClient, serveShuffle } from '@ts/shuffle';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { encodeHeader, FrameReader, parseSlices } from '../src/frames.ts';

const secret = randomBytes(32);
const content = Buffer.alloc(9e6, randomBytes(100_003));

async function startServer() {
  const written = Buffer.alloc(content.length);
  const resources = {
    async read(resource, offset, target) {
      if (resource !== 'data') throw Object.assign(new Error('no such resource'), { code: 'ENOENT' });
      target.set(content.subarray(offset, offset + target.length));
    },
    write: async (_, offset, bytes) => written.set(bytes, offset),
  };
  const server = await serveShuffle({ secret, resources });
  onTestFinished(server.close);
  return { server, written, address: `127.0.0.1:${server.port}` };
}

/** Starts a proxy that passes each chunk from the server to `onChunk`, and returns its address. */
async function startProxy(port, onChunk) {
  const server = net.createServer((client) => {
    const upstream = net.connect(port, '127.0.0.1');
    client.pipe(upstream);
    upstream.on('data', (chunk) => onChunk(chunk, client));
    for (const [one, other] of [
      [client, upstream],
      [upstream, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

describe.for([false, true])('with plaintext %s', (plaintext) => {
  function connect(options) {
    const client = new ShuffleClient({ secret, plaintext, ...options });
    onTestFinished(() => client.close());
    return client;
  }

  test('slices and writes of any size arrive intact', async () => {
    const { address, written } = await startServer();
    const client = connect();
    const slice = fc.tuple(fc.constant('data'), fc.nat(4e6), fc.oneof(fc.nat(100), fc.nat(5e6)));
    const property = fc.property(fc.array(slice, { maxLength: 6 }), async (slices) => {
      const expected = Buffer.concat(
        slices.map(([, offset, length]) => content.subarray(offset, offset + length)),
      );
      const target = Buffer.alloc(expected.length);
      await client.read(address, slices, target);
      expect(target.equals(expected)).toBe(true);
    });
    await fc.assert(property, getRunCount(25));
    await client.write(address, 'data', 0, content);
    expect(written.equals(content)).toBe(true);
  });

  test('a flipped bit and a dropped connection are retried', async () => {
    const { server } = await startServer();
    const faults = [(chunk) => chunk.fill(~chunk[5000], 5000, 5001), (_, client) => client.destroy()];
    let chunkCount = 0;
    const address = await startProxy(server.port, (chunk, client) => {
      if (chunk.length > 5000 && ++chunkCount % 20 === 0) faults.shift()?.(chunk, client);
      client.write(chunk);
    });
    const target = Buffer.alloc(content.length);
    await connect().read(address, [['data', 0, content.length]], target);
    expect([faults.length, target.equals(content)]).toEqual([0, true]);
  });

  test('only plaintext can be read on the wire', async () => {
    const { server } = await startServer();
    const captured = [];
    const address = await startProxy(
      server.port,
      (chunk, client) => captured.push(chunk) && client.write(chunk),
    );
    await connect().read(address, [['data', 0, 64]], Buffer.alloc(64));
    expect(Buffer.concat(captured).includes(content.subarray(0, 64))).toBe(plaintext);
  });

  test('a client with the wrong secret receives no data', async () => {
    const { address, server } = await startServer();
    await expect(
      connect({ secret: randomBytes(32) }).read(address, [['data', 0, 8]], Buffer.alloc(8)),
    ).rejects.toMatchObject({ code: 'EACCES' });
    expect(server.bytesSent).toBe(0);
  });

  test('an error reply keeps its code, and an unresponsive peer is NODE_LOST', async () => {
    const { address, server } = await startServer();
    await expect(connect().read(address, [['other', 0, 8]], Buffer.alloc(8))).rejects.toMatchObject({
      code: 'ENOENT',
    });
    const silent = await startProxy(server.port, () => {});
    await expect(
      connect({ timeoutMs: 100 }).read(silent, [['data', 0, 8]], Buffer.alloc(8)),
    ).rejects.toMatchObject({ code: 'NODE_LOST' });
  });
});

test('a client that skips its proof is disconnected', async () => {
  const { server } = await startServer();
  const socket = net
    .connect(server.port, '127.0.0.1')
    .resume()
    .on('error', () => {});
  socket.write(
    Buffer.concat([
      Buffer.from('tsort-shuffle-1\n'),
      randomBytes(64),
      encodeHeader({ kind: 'read', metadata: [['data', 0, 8]], body: Buffer.alloc(0) }),
    ]),
  );
  await once(socket, 'close');
  expect(server.bytesSent).toBe(0);
});

test('a frame is decoded from chunks of any size, and a damaged frame is rejected', async () => {
  const property = fc.property(
    fc.jsonValue(),
    fc.uint8Array({ maxLength: 200 }),
    fc.integer({ min: 1, max: 50 }),
    fc.option(fc.tuple(fc.nat(), fc.nat(7))),
    (metadata, body, step, flip) => {
      const bytes = Buffer.concat([encodeHeader({ kind: 'write', metadata, body }), body]);
      if (flip) bytes[flip[0] % bytes.length] ^= 1 << flip[1];
      const frames = [];
      const reader = new FrameReader(
        (length) => new Uint8Array(length),
        (frame) => frames.push(frame),
      );
      try {
        for (let offset = 0; offset < bytes.length; offset += step)
          reader.push(bytes.subarray(offset, offset + step));
      } catch (error) {
        expect(error.code).toBe('DATA_DAMAGED');
      }
      expect(frames).toEqual(
        flip ? [] : [{ kind: 'write', metadata: JSON.parse(JSON.stringify(metadata)), body }],
      );
    },
  );
  await fc.assert(property, getRunCount(2000));
});

test.for([[null], [[['a', -1, 1]]], [[['a', 0, 2 ** 22]]], [[[1, 0, 1]]], [[['a', 0.5, 1]]]])(
  'the request %j is malformed',
  ([metadata]) => {
    expect(() => parseSlices(metadata)).toThrow('malformed');
  },
);

test('a server whose disk takes longer than the timeout does not count as lost', async () => {
  const resources = { read: (_, __, target) => sleep(2000).then(() => void target.fill(7)) };
  const server = await serveShuffle({ secret, resources });
  const failures = [];
  const client = new ShuffleClient({ secret, timeoutMs: 900, onFailure: (...args) => failures.push(args) });
  onTestFinished(server.close);
  onTestFinished(() => client.close());
  const target = Buffer.alloc(2);
  await client.read(`127.0.0.1:${server.port}`, [['data', 0, 2]], target);
  expect([[...target], failures]).toEqual([[7, 7], []]);
});

test('a connection is renewed after its limit of requests, each of which may have several targets', async () => {
  const { server } = await startServer();
  const sockets = new Set();
  const address = await startProxy(
    server.port,
    (chunk, socket) => sockets.add(socket) && socket.write(chunk),
  );
  const client = new ShuffleClient({ secret, maxRequestCount: 2 });
  onTestFinished(() => client.close());
  for (let offset = 0; offset < 6; offset++) {
    const targets = [Buffer.alloc(3), Buffer.alloc(5)];
    await client.read(
      address,
      [
        ['data', 100, 3],
        ['data', offset, 5],
      ],
      targets,
    );
    expect(targets).toEqual([content.subarray(100, 103), content.subarray(offset, offset + 5)]);
  }
  expect(sockets.size).toBe(3);
});
