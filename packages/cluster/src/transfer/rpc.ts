// Calls between two threads. Unlike a structured clone, it keeps an error's code.
import { type ErrorCode, getErrorCode, getErrorMessage, TsortError } from '@ts/runtime';

type Methods = Record<string, (input: never) => unknown>;
type Message = { id: number; method?: string; value?: unknown; error?: [string, string] };

export type RemoteCall<Peer extends Methods> = <Name extends keyof Peer & string>(
  method: Name,
  input: Parameters<Peer[Name]>[0],
) => Promise<Awaited<ReturnType<Peer[Name]>>>;

/** Serves `methods` on the port, and returns the function that calls the other side's. Calls fail once `closed` rejects. */
export function connectRpc<Peer extends Methods>(
  port: {
    postMessage(message: Message): void;
    on(event: 'message', listener: (message: Message) => void): unknown;
  },
  methods: Methods,
  closed?: Promise<never>,
): RemoteCall<Peer> {
  const pendingCalls = new Map<number, PromiseWithResolvers<never>>();
  let callCount = 0;
  let failure: unknown;
  closed?.catch((error) => {
    failure = error;
    for (const call of pendingCalls.values()) call.reject(error);
  });
  port.on('message', async ({ id, method, value, error }: Message) => {
    if (method === undefined) {
      const call = pendingCalls.get(id)!;
      pendingCalls.delete(id);
      return error
        ? call.reject(new TsortError(error[0] as ErrorCode, error[1]))
        : call.resolve(value as never);
    }
    try {
      port.postMessage({ id, value: await methods[method]!(value as never) });
    } catch (cause) {
      port.postMessage({ id, error: [getErrorCode(cause) ?? 'INTERNAL', getErrorMessage(cause)] });
    }
  });
  return (method, value) => {
    if (failure) return Promise.reject(failure);
    const call = Promise.withResolvers<never>();
    pendingCalls.set(++callCount, call);
    port.postMessage({ id: callCount, method, value });
    return call.promise;
  };
}
