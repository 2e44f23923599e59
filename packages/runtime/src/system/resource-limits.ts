// What the `ulimit` settings of this process leave for more threads and files. Only Linux reports them.
import fs from 'node:fs';
import { tryOrUndefined } from '../errors.ts';
import { KiB } from '../numbers.ts';
import { readSystemFile } from './machine.ts';

export interface ResourceLimits {
  /** How many more file descriptors can be opened (`ulimit -n`). */
  descriptorCount: number;
  /** How much more address space can be reserved (`ulimit -v`). */
  addressSpaceBytes: number;
}

/** Above this limit, counting the open descriptors is not worth its time. */
const AMPLE_DESCRIPTOR_COUNT = 16_384;

export function getResourceLimits(): ResourceLimits {
  const limits = readSystemFile('/proc/self/limits');
  const getSoftLimit = (name: string): number =>
    Number(new RegExp(`^Max ${name} +(\\d+)`, 'm').exec(limits)?.[1] ?? Infinity);
  let descriptorCount = getSoftLimit('open files');
  if (descriptorCount < AMPLE_DESCRIPTOR_COUNT)
    descriptorCount -= tryOrUndefined(() => fs.readdirSync('/proc/self/fd').length - 1) ?? descriptorCount;
  let addressSpaceBytes = getSoftLimit('address space');
  if (addressSpaceBytes < Infinity)
    addressSpaceBytes -=
      KiB * Number(/^VmSize:\s+(\d+)/m.exec(readSystemFile('/proc/self/status'))?.[1] ?? 0);
  return { descriptorCount, addressSpaceBytes };
}
