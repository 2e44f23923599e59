import { once } from 'node:events';

/** Stops the development server from contacting Temporal's version-check service. */
export const DEV_SERVER_ENV = { TEMPORAL_VERSION_CHECK_DISABLED: '1' };

/** By default Temporal dispatches a workflow's tasks 20 times a second, which adds 100 ms to each step of a job. */
export const FAST_DISPATCH_FLAGS = '--dynamic-config-value history.transferProcessorMaxPollRPS=1000';

/** Returns a free loopback address, and the arguments that start Temporal's development server on it. */
export async function planDevServer(
  flags = FAST_DISPATCH_FLAGS,
): Promise<{ address: string; args: string[] }> {
  const probe = (await import('node:net')).createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { address: host, port } = probe.address() as { address: string; port: number };
  await once(probe.close(), 'close');
  const args = `server start-dev --headless --ip ${host} --port ${port} --log-level error ${flags}`
    .trim()
    .split(' ');
  return { address: `${host}:${port}`, args };
}
