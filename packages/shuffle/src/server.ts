import { once } from 'node:events';
import net from 'node:net';
import tls from 'node:tls';
import { allocateCopyBuffer, getErrorCode, getErrorMessage, wrapSystemError } from '@ts/runtime';
import { type Endpoint, parseAddress } from './address.ts';
import { encodeHeader, type Frame, FrameReader, MAX_BODY_BYTES, parseSlices } from './frames.ts';
import { deriveKey, type Receiver, startServerHandshake, TLS_FIRST_BYTE, TLS_OPTIONS } from './handshake.ts';

/** The resources that a server exposes. Both methods must be idempotent, because requests are retried. */
export interface Resources {
  /** Fills all of `target`. */
  read(resource: string, offset: number, target: Uint8Array): Promise<void>;
  write(resource: string, offset: number, bytes: Uint8Array): Promise<void>;
}

export interface ServerOptions {
  secret: Uint8Array;
  resources: Resources;
  /** HOST:PORT. By default a free port on loopback. */
  listen?: string;
  /** Closes connections that are not encrypted. */
  requireTls?: boolean;
  /** Lets several threads listen on one port, among which Linux divides the connections. */
  reusePort?: boolean;
}

export interface ShuffleServer extends Endpoint {
  /** The total size of the reply bodies sent. */
  readonly bytesSent: number;
  close(): Promise<void>;
}

const HANDSHAKE_TIMEOUT_MS = 10_000;
/** This is longer than the client's timeout, so the client closes an idle connection first. */
const IDLE_TIMEOUT_MS = 30_000;
/** While a request waits for a slow disk, a `pending` frame at this interval shows that the server is alive. */
const PENDING_INTERVAL_MS = 250;
const EMPTY_BODY = new Uint8Array();
const PENDING_FRAME: Frame = { kind: 'pending', metadata: null, body: EMPTY_BODY };

/** Serves clients that know the secret. Each chooses whether its connection is encrypted. */
export async function serveShuffle({
  secret,
  resources,
  listen = '127.0.0.1:0',
  requireTls = false,
  reusePort,
}: ServerOptions): Promise<ShuffleServer> {
  // Buffers are pooled until the last socket closes, because allocating large buffers triggers major garbage collections.
  const bufferPool: Buffer[] = [];
  const sockets = new Set<net.Socket>();
  let bytesSent = 0;

  async function handleRequest({ kind, metadata, body }: Frame, buffer: Buffer): Promise<Uint8Array> {
    const slices = parseSlices(metadata);
    if (kind === 'write') {
      await resources.write(slices[0]![0], slices[0]![1], body);
      return EMPTY_BODY;
    }
    let end = 0;
    const reads = slices.map(async ([resource, offset, length]) => {
      end += length;
      await resources.read(resource, offset, buffer.subarray(end - length, end));
    });
    // The buffer is reused, so every read must have ended, also after a failure.
    await Promise.allSettled(reads);
    await Promise.all(reads);
    return buffer.subarray(0, end);
  }

  function serveConnection(socket: net.Socket): Receiver {
    socket.setTimeout(IDLE_TIMEOUT_MS);
    const isEncrypted = socket instanceof tls.TLSSocket;
    let buffer: Buffer;
    const takeBuffer = (length: number): Uint8Array => {
      buffer = bufferPool.pop() ?? allocateCopyBuffer(MAX_BODY_BYTES);
      return buffer.subarray(0, length);
    };
    const sendReply = async (request: Frame): Promise<void> => {
      const requestBuffer = buffer;
      using _timer = setInterval(
        () => socket.write(encodeHeader(PENDING_FRAME, isEncrypted)),
        PENDING_INTERVAL_MS,
      ).unref();
      const reply = await handleRequest(request, requestBuffer).then(
        (body): Frame => ({ kind: 'ok', metadata: null, body }),
        (error): Frame => ({
          kind: 'error',
          metadata: [getErrorCode(error) ?? 'INTERNAL', getErrorMessage(error)],
          body: EMPTY_BODY,
        }),
      );
      bytesSent += reply.body.length;
      // Node's TLS would copy corked writes into one buffer.
      socket.write(encodeHeader(reply, isEncrypted));
      socket.write(reply.body, () => sockets.size > 0 && bufferPool.push(requestBuffer));
    };
    const reader = new FrameReader(takeBuffer, sendReply, isEncrypted);
    return (chunk) => reader.push(chunk);
  }

  function destroyOnFailure(socket: net.Socket): net.Socket {
    // The client sees the connection close, and retries or fails.
    return socket.on('error', () => socket.destroy()).on('timeout', () => socket.destroy());
  }

  function attachReceiver(socket: net.Socket, receiver: Receiver): void {
    socket.on('data', (chunk: Buffer) => {
      try {
        receiver(chunk);
      } catch {
        socket.destroy();
      }
    });
  }

  const psk = deriveKey(secret, 'shuffle tls');
  const tlsServer = tls.createServer(
    { ...TLS_OPTIONS, pskCallback: () => psk, handshakeTimeout: HANDSHAKE_TIMEOUT_MS },
    (socket) => attachReceiver(destroyOnFailure(socket), serveConnection(socket)),
  );
  tlsServer.on('tlsClientError', (_, socket) => socket.destroy());
  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    destroyOnFailure(socket)
      .setTimeout(HANDSHAKE_TIMEOUT_MS)
      .on('close', () => {
        sockets.delete(socket);
        if (sockets.size === 0) bufferPool.length = 0;
      });
    socket.once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === TLS_FIRST_BYTE) tlsServer.emit('connection', socket.setTimeout(0));
      else if (requireTls) socket.destroy();
      else
        attachReceiver(
          socket.resume(),
          startServerHandshake(socket, secret, () => serveConnection(socket)),
        );
    });
  });
  const { host, port } = parseAddress(listen);
  await once(server.listen({ port, host, reusePort }), 'listening').catch((error) => {
    throw wrapSystemError(error, `listen on ${listen}`);
  });
  return {
    host,
    port: (server.address() as net.AddressInfo).port,
    get bytesSent() {
      return bytesSent;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
