// Payloads contain user data and commands for the nodes, so they are encrypted and authenticated with the cluster's
// secret.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { DataConverter, Payload } from '@temporalio/common';
import { deriveKey } from '@ts/shuffle';

const CIPHER = 'aes-256-gcm';
const ENCODING = Buffer.from('binary/tsort-sealed-1');
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function toBase64(bytes: Uint8Array | null | undefined): string {
  return Buffer.from(bytes ?? []).toString('base64');
}

export function createEncryptingConverter(secret: Uint8Array): DataConverter {
  const key = deriveKey(secret, 'temporal payloads');

  function encryptPayload({ metadata, data }: Payload): Payload {
    const fields = Object.entries(metadata ?? {}).map(([name, value]) => [name, toBase64(value)]);
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce);
    const ciphertext = [
      cipher.update(`${JSON.stringify(fields)}\n`),
      cipher.update(data ?? new Uint8Array()),
      cipher.final(),
    ];
    return {
      metadata: { encoding: ENCODING },
      data: Buffer.concat([nonce, cipher.getAuthTag(), ...ciphertext]),
    };
  }

  /** Throws for any payload that was not encrypted with this key, including an unencrypted one. */
  function decryptPayload({ data }: Payload): Payload {
    const bytes = Buffer.from(data ?? []);
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const plaintext = Buffer.concat([
      decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)),
      decipher.final(),
    ]);
    const separatorIndex = plaintext.indexOf('\n');
    const fields: [string, string][] = JSON.parse(plaintext.toString('utf8', 0, separatorIndex));
    return {
      metadata: Object.fromEntries(fields.map(([name, value]) => [name, Buffer.from(value, 'base64')])),
      data: plaintext.subarray(separatorIndex + 1),
    };
  }

  return {
    payloadCodecs: [
      {
        encode: async (payloads) => payloads.map(encryptPayload),
        decode: async (payloads) => payloads.map(decryptPayload),
      },
    ],
  };
}
