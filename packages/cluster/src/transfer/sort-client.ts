// The entry of the script with which the engine's workers read from other nodes.
import type { RemoteFailure } from '@ts/runtime';
import { type ConnectionOptions, ShuffleClient } from '@ts/shuffle';

export function createClient(
  options: ConnectionOptions,
  onFailure: (failure: RemoteFailure) => void,
): ShuffleClient {
  return new ShuffleClient({
    ...options,
    onFailure: (address, reason, isLost) => onFailure({ address, reason, isLost }),
  });
}
