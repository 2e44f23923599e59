// System calls that only affect speed: huge pages, releasing memory, preallocation and pipe capacity.
// Each does nothing where node:ffi, the kernel or the file system does not support it.
import { MiB, roundDown, roundUp } from '../numbers.ts';
import { declareLibcFunction, getAddress } from './libc.ts';

export const HUGE_PAGE_BYTES = 2 * MiB;
/** A multiple of every base page size that Linux uses. */
const PAGE_BYTES = 64 * 1024;
const MADV_DONTNEED = 4;
const MADV_HUGEPAGE = 14;
const F_SETPIPE_SZ = 1031;
/** The default of /proc/sys/fs/pipe-max-size. */
const PIPE_CAPACITY_BYTES = MiB;

const getMadvise = declareLibcFunction('madvise', { arguments: ['u64', 'u64', 'i32'], return: 'i32' });
export const getFallocate = declareLibcFunction('fallocate', {
  arguments: ['i32', 'i32', 'i64', 'i64'],
  return: 'i32',
});
const getFcntl = declareLibcFunction('fcntl', { arguments: ['i32', 'i32', 'i32'], return: 'i32' });

/** Applies `advice` to the pages that lie entirely inside `bytes`. Returns false if the call is unavailable. */
function advisePages(bytes: Uint8Array, advice: number): boolean {
  const madvise = getMadvise();
  if (!madvise) return false;
  const address = Number(getAddress(bytes));
  const start = roundUp(address, PAGE_BYTES);
  const end = roundDown(address + bytes.length, PAGE_BYTES);
  return start >= end || madvise(BigInt(start), BigInt(end - start), advice) === 0;
}

/** Returns whether `requestHugePages` and `releasePages` can have any effect. */
export function canAdvisePages(): boolean {
  return getMadvise() !== undefined;
}

/** Requests transparent huge pages for `bytes`, and returns the offset of its first huge page boundary. */
export function requestHugePages(bytes: Uint8Array): number {
  if (!advisePages(bytes, MADV_HUGEPAGE)) return 0;
  const address = Number(getAddress(bytes));
  return roundUp(address, HUGE_PAGE_BYTES) - address;
}

/** Returns the pages of `bytes` to the kernel, which discards their content. Returns whether that was possible. */
export function releasePages(bytes: Uint8Array): boolean {
  return advisePages(bytes, MADV_DONTNEED);
}

/** Allocates disk blocks for a byte range before it is written, and extends the file to its end. */
export function preallocateFile(fd: number, offset: number, byteLength: number): void {
  getFallocate()?.(fd, 0, BigInt(offset), BigInt(byteLength));
}

/** Raises the capacity of a pipe from 64 KiB, so that its reader and writer block less often. */
export function enlargePipe(fd: number): boolean {
  return (getFcntl()?.(fd, F_SETPIPE_SZ, PIPE_CAPACITY_BYTES) ?? -1) > 0;
}
