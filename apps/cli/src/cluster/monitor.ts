// A node's log, metrics and health check. This is a separate bundle, so that other commands do not load its libraries.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { NodeEvent } from '@ts/cluster';
import { wrapSystemError } from '@ts/runtime';
import { parseAddress } from '@ts/shuffle';
import { destination, type Level, type Logger, pino, stdTimeFunctions } from 'pino';
import pretty from 'pino-pretty';
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { isTerminal } from '../terminal/is-terminal.ts';

const EVENT_LOG_ENTRIES: Record<NodeEvent['type'], [Level, string]> = {
  stepStarted: ['info', 'step started'],
  stepResumed: ['warn', 'step resumed after a timeout in Temporal'],
  stepFinished: ['info', 'step finished'],
  stepCancelled: ['warn', 'step cancelled'],
  stepFailed: ['error', 'step failed'],
  transferRetried: ['warn', 'transfer retried'],
  peerLost: ['error', 'peer lost'],
};
const STEP_OUTCOMES: Partial<Record<NodeEvent['type'], string>> = {
  stepFinished: 'finished',
  stepCancelled: 'cancelled',
  stepFailed: 'failed',
};
/** A log on a full disk keeps this much in memory, and then drops entries. */
const MAX_BUFFERED_LOG_BYTES = 1 << 20;

function createLogger(): Logger {
  const output = destination({ dest: 2, sync: true, maxLength: MAX_BUFFERED_LOG_BYTES }).on(
    'error',
    () => {},
  );
  const options = {
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  return pino(options, isTerminal(2) ? pretty({ destination: output, singleLine: true }) : output);
}

export class NodeMonitor {
  readonly logger = createLogger();
  isReady = false;
  private readonly registry = new Registry();
  private readonly runningSteps = new Gauge({
    name: 'tsort_steps_running',
    help: 'Steps in progress.',
    registers: [this.registry],
  });
  private readonly steps = this.createCounter('steps', 'Steps that have ended.', 'step', 'outcome');
  private readonly stepSeconds = this.createCounter('step_seconds', 'The time of finished steps.', 'step');
  private readonly bytes = this.createCounter(
    'bytes',
    'Bytes that finished steps have read, written and fetched.',
    'direction',
  );
  private readonly transferFailures = this.createCounter(
    'transfer_failures',
    'Retried transfers and lost peers.',
    'type',
  );

  readonly recordEvent = (event: NodeEvent): void => {
    const { type, ...fields } = event;
    const [level, message] = EVENT_LOG_ENTRIES[type];
    this.logger[level](fields, message);
    const outcome = STEP_OUTCOMES[type];
    if (type === 'stepStarted') this.runningSteps.inc();
    if ('peer' in event) this.transferFailures.inc({ type });
    if (!outcome) return;
    this.runningSteps.dec();
    this.steps.inc({ step: event.step, outcome });
    if (event.type !== 'stepFinished') return;
    this.stepSeconds.inc({ step: event.step }, event.seconds);
    this.bytes.inc({ direction: 'read' }, event.bytesRead);
    this.bytes.inc({ direction: 'written' }, event.bytesWritten);
    this.bytes.inc({ direction: 'fetched' }, event.bytesFetched);
  };

  /** Serves /metrics and /healthz at HOST:PORT, until the result is disposed of. */
  async serve(address: string, getFreeDiskBytes: () => number): Promise<Disposable> {
    const { registry } = this;
    collectDefaultMetrics({ register: registry });
    const freeDisk = new Gauge({
      name: 'tsort_free_disk_bytes',
      help: 'Free space in the data directories.',
      registers: [registry],
    });
    const server = createServer(async ({ url }, response) => {
      if (url === '/healthz')
        return void response.writeHead(this.isReady ? 200 : 503).end(this.isReady ? 'ok\n' : 'starting\n');
      if (url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end();
      freeDisk.set(getFreeDiskBytes());
      response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
    });
    const { host, port } = parseAddress(address);
    await once(server.listen(port, host), 'listening').catch((error) =>
      Promise.reject(wrapSystemError(error, `listen on ${address}`)),
    );
    return { [Symbol.dispose]: () => server.close().closeAllConnections() };
  }

  private createCounter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `tsort_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
