import script from './store.ts?worker';

export type {
  ClientModule,
  ErrorFactory,
  ObjectInfo,
  ObjectStore,
  PartReceipt,
  RequestClass,
  Upload,
} from './types.ts';

/**
 * The client and the AWS SDK, as the source of one CommonJS module whose exports are a `ClientModule`. As text it can be
 * sent to a worker thread, which has no file from which to import it.
 */
export const CLIENT_SCRIPT: string = script;
