// These constants must match ../assembly/random.ts.
const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
const INCREMENT = 0x4a696d47726179524950202020202001n;

/** Returns X(n), the state of the linear congruential generator after `n` steps, in O(log n) by repeated squaring. */
export function getRandomValue(n: bigint): bigint {
  let value = 0n;
  let multiplier = MULTIPLIER;
  let increment = INCREMENT;
  for (let remainingSteps = n; remainingSteps > 0n; remainingSteps >>= 1n) {
    if (remainingSteps & 1n) value = BigInt.asUintN(128, multiplier * value + increment);
    increment = BigInt.asUintN(128, (multiplier + 1n) * increment);
    multiplier = BigInt.asUintN(128, multiplier * multiplier);
  }
  return value;
}
