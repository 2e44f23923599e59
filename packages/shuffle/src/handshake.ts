// Both ends prove that they know the secret. TLS does it with a pre-shared key. Without TLS, the client
// sends PROTOCOL_MAGIC and a nonce, the server replies with a nonce and its proof, and the client sends its proof.
import { createHmac, hkdfSync, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';
import { TsortError } from '@ts/runtime';

export const TLS_OPTIONS = { minVersion: 'TLSv1.3', ciphers: 'TLS_AES_128_GCM_SHA256' } as const;
export const TLS_FIRST_BYTE = 0x16;
export const PSK_IDENTITY = 'tsort';

const PROTOCOL_MAGIC = Buffer.from('tsort-shuffle-1\n');
const TOKEN_BYTES = 32;

export type Receiver = (chunk: Uint8Array) => void;

export function deriveKey(secret: Uint8Array, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, 'tsort', purpose, TOKEN_BYTES));
}

function computeProof(
  secret: Uint8Array,
  role: string,
  clientNonce: Uint8Array,
  serverNonce: Uint8Array,
): Buffer {
  return createHmac('sha256', deriveKey(secret, 'shuffle handshake'))
    .update(role)
    .update(clientNonce)
    .update(serverNonce)
    .digest();
}

export function createAuthenticationError(): TsortError {
  return new TsortError('EACCES', 'authentication failed: the peer has a different secret');
}

function requireEqual(received: Uint8Array, expected: Uint8Array): void {
  if (!timingSafeEqual(received, expected)) throw createAuthenticationError();
}

/** Buffers `length` bytes and passes them to `onMessage`, which returns the receiver of all later bytes. */
function receiveMessage(length: number, onMessage: (bytes: Buffer) => Receiver): Receiver {
  let buffered = Buffer.alloc(0);
  let next: Receiver | undefined;
  return (chunk) => {
    if (next) return next(chunk);
    buffered = Buffer.concat([buffered, chunk]);
    if (buffered.length < length) return;
    next = onMessage(buffered.subarray(0, length));
    if (buffered.length > length) next(buffered.subarray(length));
  };
}

/**
 * Runs the client's handshake. `onAuthenticated` is called once the server's proof is verified, and returns the frame
 * receiver.
 */
export function startClientHandshake(
  socket: Socket,
  secret: Uint8Array,
  onAuthenticated: () => Receiver,
): Receiver {
  const nonce = randomBytes(TOKEN_BYTES);
  socket.write(Buffer.concat([PROTOCOL_MAGIC, nonce]));
  return receiveMessage(2 * TOKEN_BYTES, (reply) => {
    const serverNonce = reply.subarray(0, TOKEN_BYTES);
    requireEqual(reply.subarray(TOKEN_BYTES), computeProof(secret, 'server', nonce, serverNonce));
    socket.write(computeProof(secret, 'client', nonce, serverNonce));
    return onAuthenticated();
  });
}

export function startServerHandshake(
  socket: Socket,
  secret: Uint8Array,
  onAuthenticated: () => Receiver,
): Receiver {
  return receiveMessage(PROTOCOL_MAGIC.length + TOKEN_BYTES, (hello) => {
    requireEqual(hello.subarray(0, PROTOCOL_MAGIC.length), PROTOCOL_MAGIC);
    const clientNonce = hello.subarray(PROTOCOL_MAGIC.length);
    const nonce = randomBytes(TOKEN_BYTES);
    socket.write(Buffer.concat([nonce, computeProof(secret, 'server', clientNonce, nonce)]));
    return receiveMessage(TOKEN_BYTES, (received) => {
      requireEqual(received, computeProof(secret, 'client', clientNonce, nonce));
      return onAuthenticated();
    });
  });
}
