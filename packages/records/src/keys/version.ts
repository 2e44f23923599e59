// The rank table of ../../assembly/keys/version.ts, which reserves the ranks that are not assigned here.

const TILDE_RANK = 4;
const FIRST_LETTER_RANK = 11;

const tablesByCaseFolding = new Map<boolean, Uint8Array>();

function createRankTable(foldsCase: boolean): Uint8Array {
  const chars = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
  const letters = chars.filter((char) => /[A-Za-z]/.test(char));
  const rankedChars = [...letters, ...chars.filter((char) => /[^A-Za-z\d~]/.test(char))];
  return Uint8Array.from(chars, (char) => {
    if (/\d/.test(char)) return 0;
    if (char === '~') return TILDE_RANK;
    return (
      FIRST_LETTER_RANK + rankedChars.indexOf(foldsCase && letters.includes(char) ? char.toUpperCase() : char)
    );
  });
}

/** Returns the rank of each byte: a tilde sorts first, then letters, then all other bytes. Digits have rank 0. */
export function getVersionRanks(foldsCase: boolean): Uint8Array {
  return tablesByCaseFolding.getOrInsertComputed(foldsCase, createRankTable);
}

/** Returns the rank of each byte in byte order, for natural keys. Digits have rank 0, and bytes 0 and 1 share a rank. */
export function getNaturalRanks(): Uint8Array {
  const [firstDigit, digitCount] = [0x30, 10];
  return Uint8Array.from({ length: 256 }, (_, byte) => {
    if (byte >= firstDigit + digitCount) return byte;
    return byte >= firstDigit ? 0 : Math.max(byte + digitCount, FIRST_LETTER_RANK);
  });
}
