/** One version of an object. */
export interface ObjectInfo {
  /** `s3://bucket/key`, without percent-encoding. */
  url: string;
  size: number;
  etag: string;
}

/** A multipart upload. It is plain data, so any thread can upload a part of it. */
export interface Upload {
  url: string;
  uploadId: string;
  /** Is stored as the object's metadata, and identifies the object that this upload creates. */
  token: string;
}

/** What the server returned for one part of an upload. */
export interface PartReceipt {
  etag: string;
  crc32?: string;
}

/** How S3 bills a request: `get` includes HEAD, and `put` includes POST and listings. */
export type RequestClass = 'get' | 'put' | 'delete';

export type ErrorFactory = (
  code: 'INVALID_OPTION' | 'INPUT_CHANGED' | 'BUSY' | `E${string}`,
  message: string,
) => Error;

/** Every method retries throttled requests and dropped connections. Its errors name the URL, and never a credential. */
export interface ObjectStore {
  /** Returns undefined if the object does not exist. */
  head(url: string): Promise<ObjectInfo | undefined>;
  /** Returns every object whose URL starts with `prefix`. */
  list(prefix: string): Promise<ObjectInfo[]>;
  /** Yields the bytes from `start` up to `end`. Throws INPUT_CHANGED if the object's ETag is no longer the given one. */
  read(object: ObjectInfo, start: number, end: number): AsyncGenerator<Uint8Array>;
  /** Replaces `previous`, or creates the object if that is undefined. Throws BUSY if another writer came first. */
  replace(url: string, body: string, previous: ObjectInfo | undefined): Promise<void>;
  remove(url: string): Promise<void>;
  createUpload(url: string): Promise<Upload>;
  /** Part numbers start at 1. */
  uploadPart(upload: Upload, partNumber: number, bytes: Uint8Array): Promise<PartReceipt>;
  completeUpload(upload: Upload, receipts: readonly PartReceipt[]): Promise<void>;
  abortUpload(upload: Upload): Promise<void>;
  /** Aborts every upload to `url`, whoever has created it. */
  abortUploadsTo(url: string): Promise<void>;
  /** Cancels all reads, listings and part uploads, also later ones. Other requests finish, so that their effect is known. */
  cancelTransfers(): void;
  /** Closes the connections. */
  close(): void;
}

export interface ClientModule {
  /** `onRequest` is called for every attempt of a request. */
  createStore(createError: ErrorFactory, onRequest?: (requestClass: RequestClass) => void): ObjectStore;
}
