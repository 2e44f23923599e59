import {
  allocateVariableBlock,
  type KernelContext,
  type Layout,
  type MemoryCost,
  TABLE_BYTES_PER_RECORD,
} from '../layout.ts';

/** Records that contain their own key: the frame's length and the key's as little-endian u32, the key, and a payload. */
export interface FramesFormat {
  layout: 'frames';
  /** The payload starts with another length and key, which is used instead. */
  usesSecondKey?: boolean;
}

export const FRAME_HEADER_BYTES = 8;

export const FRAMES_COST: MemoryCost = { perByte: 1, perRecord: TABLE_BYTES_PER_RECORD };

export function createFramesLayout(
  { usesSecondKey = false }: FramesFormat,
  { arena, kernel }: KernelContext,
): Layout {
  return {
    scan: kernel.scanFrames,
    encodeKeys({ count }, boundaries) {
      const block = allocateVariableBlock(arena, count, boundaries);
      kernel.viewFrames(block.address, usesSecondKey);
      return { block };
    },
  };
}
