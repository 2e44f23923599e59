import net from 'node:net';
import tls from 'node:tls';
import { getErrorCode, KiB, sum, TsortError } from '@ts/runtime';
import { parseAddress } from './address.ts';
import { encodeHeader, type Frame, FrameReader } from './frames.ts';
import {
  createAuthenticationError,
  deriveKey,
  PSK_IDENTITY,
  type Receiver,
  startClientHandshake,
  TLS_OPTIONS,
} from './handshake.ts';

export interface ConnectionOptions {
  secret: Uint8Array;
  /** If true, the connection is authenticated but not encrypted. This is for trusted networks. */
  plaintext?: boolean;
  /** The socket's inactivity timeout. */
  timeoutMs?: number;
  /** A connection is replaced after this many requests. */
  maxRequestCount?: number;
}

const DEFAULT_TIMEOUT_MS = 4000;
/**
 * RFC 8446 allows an AES-GCM key 2^24.5 records. A request or reply has at most 200 records of 16 KiB, so this stays below a
 * third of that.
 */
const DEFAULT_MAX_REQUEST_COUNT = 2 ** 15;
/** All connections of a thread share this buffer. Each copies its data out before the next read. */
const receiveBuffer = Buffer.allocUnsafeSlow(256 * KiB);

let secureContext: tls.SecureContext | undefined;

/** No certificate is trusted, so only a server with the pre-shared key completes the handshake. */
function getSecureContext(): tls.SecureContext {
  secureContext ??= tls.createSecureContext({ ...TLS_OPTIONS, ca: [] });
  return secureContext;
}

/** A client connection, which carries one request at a time and closes on any error or inactivity timeout. */
export class Connection {
  private readonly socket: net.Socket;
  private readonly ready: Promise<unknown>;
  private pendingRequest:
    | { resolve(frame: Frame): void; reject(error: unknown): void; targets: Uint8Array[] }
    | undefined;
  private failure: unknown;
  private remainingRequestCount: number;
  private readonly isEncrypted: boolean;

  constructor(
    address: string,
    {
      secret,
      plaintext,
      timeoutMs = DEFAULT_TIMEOUT_MS,
      maxRequestCount = DEFAULT_MAX_REQUEST_COUNT,
    }: ConnectionOptions,
  ) {
    this.remainingRequestCount = maxRequestCount;
    this.isEncrypted = !plaintext;
    const requireLength = (length: number): Uint8Array[] => {
      const targets = this.pendingRequest?.targets;
      const expected = targets && sum(targets, (target) => target.length);
      if (length === expected) return targets!;
      throw new TsortError(
        'DATA_DAMAGED',
        `received a reply of ${length} bytes, expected ${expected ?? 'none'}`,
      );
    };
    const reader = new FrameReader(
      (length) => (length === 0 ? new Uint8Array() : requireLength(length)),
      (frame) => {
        if (frame.kind === 'pending') return;
        if (frame.kind === 'ok' && frame.body.length === 0) requireLength(0);
        this.pendingRequest!.resolve(frame);
        this.pendingRequest = undefined;
      },
      this.isEncrypted,
    );
    const readFrames: Receiver = (chunk) => reader.push(chunk);
    let receive = readFrames;
    const callback = (length: number): boolean => {
      try {
        if (!this.isClosed) receive(receiveBuffer.subarray(0, length));
      } catch (error) {
        this.close(error);
      }
      return true;
    };
    const options = { ...parseAddress(address), onread: { buffer: receiveBuffer, callback } };
    const pskCallback = (): tls.PSKCallbackNegotation => ({
      psk: deriveKey(secret, 'shuffle tls'),
      identity: PSK_IDENTITY,
    });
    const socket = plaintext
      ? net.connect(options)
      : tls.connect({
          ...options,
          secureContext: getSecureContext(),
          pskCallback,
          rejectUnauthorized: true,
          checkServerIdentity: () => undefined,
        });
    this.socket = socket.setNoDelay(true).setTimeout(timeoutMs);
    socket.on('error', (error) =>
      this.close(
        getErrorCode(error)?.startsWith('ERR_SSL') && !this.pendingRequest
          ? createAuthenticationError()
          : error,
      ),
    );
    socket.on('timeout', () =>
      this.close(new TsortError('ETIMEDOUT', `no response in ${timeoutMs / 1000} s`)),
    );
    this.ready = new Promise((resolve, reject) => {
      socket.on('close', () => {
        this.close(new TsortError('ECONNRESET', 'the connection was closed'));
        reject(this.failure);
      });
      if (!plaintext) socket.once('secureConnect', resolve);
      else {
        receive = startClientHandshake(socket, secret, () => {
          resolve(undefined);
          return readFrames;
        });
      }
    });
  }

  get isClosed(): boolean {
    return this.failure !== undefined;
  }

  get isExpired(): boolean {
    return this.remainingRequestCount <= 0;
  }

  /** Sends a request and resolves to the reply, whose body is read into `targets`. */
  async request(frame: Frame, targets: Uint8Array[]): Promise<Frame> {
    await this.ready;
    this.remainingRequestCount--;
    return new Promise((resolve, reject) => {
      if (this.isClosed) return reject(this.failure);
      this.pendingRequest = { resolve, reject, targets };
      this.socket.write(encodeHeader(frame, this.isEncrypted));
      if (frame.body.length > 0) this.socket.write(frame.body);
    });
  }

  close(reason: unknown): void {
    this.failure ??= reason;
    this.socket.destroy();
    this.pendingRequest?.reject(this.failure);
    this.pendingRequest = undefined;
  }
}
