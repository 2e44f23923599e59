// The entry of the client script.
import { setMaxListeners } from 'node:events';
import { Connection } from './connection.ts';
import { headObject, listObjects, readRange } from './reads.ts';
import type { ErrorFactory, ObjectStore, RequestClass } from './types.ts';
import {
  abortLostUploads,
  abortUpload,
  completeUpload,
  createUpload,
  removeObject,
  replaceObject,
  uploadPart,
} from './writes.ts';

function classifyCommand(name: string): RequestClass {
  if (/^(Get|Head)/.test(name)) return 'get';
  return /^(Delete|Abort)/.test(name) ? 'delete' : 'put';
}

export function createStore(
  createError: ErrorFactory,
  onRequest?: (requestClass: RequestClass) => void,
): ObjectStore {
  const connection = new Connection(createError);
  // This step runs after the retry middleware.
  connection.client.middlewareStack.add(
    (next, { commandName = '' }) =>
      (args) => {
        onRequest?.(classifyCommand(commandName));
        return next(args);
      },
    { step: 'deserialize' },
  );
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  return {
    head: (url) => headObject(connection, url, signal),
    list: (prefix) => listObjects(connection, prefix, signal),
    read: (object, start, end) => readRange(connection, object, start, end, signal),
    replace: (url, body, previous) => replaceObject(connection, url, body, previous),
    remove: (url) => removeObject(connection, url),
    createUpload: (url) => createUpload(connection, url),
    uploadPart: (upload, partNumber, bytes) => uploadPart(connection, upload, partNumber, bytes, signal),
    completeUpload: (upload, receipts) => completeUpload(connection, upload, receipts),
    abortUpload: (upload) => abortUpload(connection, upload),
    abortUploadsTo: (url) =>
      connection.run('abort the uploads of', url, (address) =>
        abortLostUploads(connection, address, 0, undefined),
      ),
    cancelTransfers: () => controller.abort(),
    close: () => connection.client.destroy(),
  };
}
