export { formatAddress, parseAddress } from './address.ts';
export { type ClientOptions, ShuffleClient, settleAll } from './client.ts';
export type { ConnectionOptions } from './connection.ts';
export type { Slice } from './frames.ts';
export { deriveKey } from './handshake.ts';
export { Semaphore } from './semaphore.ts';
export { type Resources, type ServerOptions, type ShuffleServer, serveShuffle } from './server.ts';
