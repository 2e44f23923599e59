import { TsortError } from '../errors.ts';
import { formatBytes, GiB, KiB, roundUp } from '../numbers.ts';

/** Keeps every address a positive 32-bit integer, and every read below Node's limit of 2 GiB. */
export const MAX_ARENA_BYTES = 2 * GiB - 128 * KiB;

const WASM_PAGE_BYTES = 64 * KiB;
/** Kernels load and store up to 64 bytes at a time, so they may access this many bytes past an allocation. */
const OVERRUN_BYTES = 64;
/** The start of the arena is never allocated: it holds the CRC-32 tables, which need a constant address, and then this scratch space. */
export const CRC_SCRATCH_ADDRESS = 20 * KiB;
const RESERVED_BYTES = CRC_SCRATCH_ADDRESS + 13 * KiB;

const compiledKernels = new Map<string, WebAssembly.Module>();

function compileKernel(base64: string): WebAssembly.Module {
  return compiledKernels.getOrInsertComputed(
    base64,
    () => new WebAssembly.Module(Uint8Array.fromBase64(base64)),
  );
}

/**
 * The working memory of one thread: a WebAssembly memory that all of its kernels share, with a stack allocator.
 * Its size bounds the thread's memory use, and pages that are never accessed cost nothing.
 */
export class Arena {
  readonly bytes: Buffer;
  /** The next free address. Setting it to an earlier value frees everything that was allocated since. */
  top = RESERVED_BYTES;
  private keptTop = RESERVED_BYTES;
  private readonly memory: WebAssembly.Memory;
  private readonly kernels = new Map<string, WebAssembly.Exports>();

  /**
   * V8 counts a memory's initial size as garbage to come, and for a large one starts a full collection of about 20 ms.
   * `isLongLived` avoids that, for an arena that does not rely on the collector to free its pages.
   */
  constructor(byteLength: number, isLongLived = false) {
    const pageCount = Math.ceil(byteLength / WASM_PAGE_BYTES);
    try {
      this.memory = new WebAssembly.Memory({ initial: isLongLived ? 1 : pageCount, maximum: pageCount });
      if (isLongLived) this.memory.grow(pageCount - 1);
    } catch (cause) {
      const hint = 'under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler and a lower --memory';
      const message = `cannot reserve address space for ${formatBytes(byteLength)} of memory; ${hint}`;
      throw new TsortError('OUT_OF_MEMORY', message, { cause });
    }
    this.bytes = Buffer.from(this.memory.buffer);
  }

  get freeBytes(): number {
    return this.bytes.length - this.top;
  }

  /** Instantiates a kernel, once for each arena and `instanceKey`. Kernels hold no static data, so any number can share the memory. */
  loadKernel<Exports>(base64: string, imports: WebAssembly.Imports = {}, instanceKey = base64): Exports {
    return this.kernels.getOrInsertComputed(
      instanceKey,
      () =>
        new WebAssembly.Instance(compileKernel(base64), { ...imports, env: { memory: this.memory } }).exports,
    ) as Exports;
  }

  /** Frees all allocations that are not kept. */
  reset(): void {
    this.top = this.keptTop;
  }

  /** Makes the current allocations outlast `reset`, and so the current task, until `releaseKeptAllocations`. */
  keepAllocations(): void {
    this.keptTop = this.top;
  }

  releaseKeptAllocations(): void {
    this.keptTop = RESERVED_BYTES;
  }

  allocate(byteLength: number, alignment = 64): number {
    const address = roundUp(this.top, alignment);
    const end = address + byteLength + OVERRUN_BYTES;
    if (end > this.bytes.length) {
      const message = `a thread needs more than its ${formatBytes(this.bytes.length)} of memory`;
      throw new TsortError('OUT_OF_MEMORY', `${message}; raise --memory or lower --threads`);
    }
    this.top = end;
    return address;
  }

  /** Allocates a copy of `data`, and returns its address. */
  store(data: Uint8Array): number {
    const address = this.allocate(data.length);
    this.bytes.set(data, address);
    return address;
  }

  view(address: number, byteLength: number): Buffer {
    return this.bytes.subarray(address, address + byteLength);
  }

  /** Returns a copy that owns its memory, unlike a view, and therefore can be sent to another thread. */
  copy(address: number, byteLength: number): Uint8Array {
    return new Uint8Array(this.view(address, byteLength));
  }

  /** Returns a view of `count` unsigned 32-bit integers. */
  words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.memory.buffer, address, count);
  }
}
