import { TsortError } from '@ts/runtime';

export interface Endpoint {
  host: string;
  port: number;
}

/** Parses HOST:PORT. An IPv6 host must be in brackets. */
export function parseAddress(address: string): Endpoint {
  const [, bracketed, plain, port] = /^(?:\[([^\]]+)\]|([^:]+)):(\d{1,5})$/.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535)
    throw new TsortError('INVALID_OPTION', `'${address}' is not HOST:PORT`);
  return { host: (bracketed ?? plain)!, port: Number(port) };
}

export function formatAddress({ host, port }: Endpoint): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}
