const INITIAL_CAPACITY_BYTES = 2 ** 19;

/** A growable byte buffer. */
export class Writer {
  bytes = Buffer.allocUnsafeSlow(INITIAL_CAPACITY_BYTES);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Ensures that `byteCount` more bytes fit. It may replace `bytes` and `view`. */
  reserve(byteCount: number): void {
    if (this.length + byteCount <= this.bytes.length) return;
    const grownBytes = Buffer.allocUnsafeSlow(2 * (this.length + byteCount));
    this.bytes.copy(grownBytes, 0, 0, this.length);
    this.bytes = grownBytes;
    this.view = new DataView(grownBytes.buffer);
  }

  appendByte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  appendUint32(value: number): void {
    this.reserve(4);
    this.view.setUint32(this.length, value, true);
    this.length += 4;
  }

  /** Appends `value` in big-endian byte order. */
  appendFloat64(value: number): void {
    this.reserve(8);
    this.view.setFloat64(this.length, value);
    this.length += 8;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Inverts the bytes from offset `start` to the end, which reverses their sort order. */
  invertFrom(start: number): void {
    const { bytes, length } = this;
    for (let offset = start; offset < length; offset++) bytes[offset] = ~bytes[offset]!;
  }

  /** Resets the length to zero and returns a view of the contents, which is valid until the next write. */
  takeBytes(): Uint8Array {
    const contents = this.bytes.subarray(0, this.length);
    this.length = 0;
    return contents;
  }
}
