// Parses paths such as user.name and tags[0], and builds their tree for ../../../assembly/formats/json-paths.ts.
import { type Arena, tryOrUndefined } from '@ts/runtime';
import { storeFields } from '../../kernel.ts';
import type { JsonPath } from './format.ts';

const STEP_PATTERN = /(?:^|\.)([^.[]+)|\.?\[(?:(\d{1,9})|("(?:[^"\\]|\\.)*"))\]/gy;
const NODE_FIELD_COUNT = 6;

/** Returns undefined if the text is not a path. A single dot is the whole record. */
export function parsePath(text: string): JsonPath | undefined {
  const steps = text.replace(/^\$(?=[.[])/, '');
  const matches = [...steps.matchAll(STEP_PATTERN)];
  if (steps === '.') return [];
  if (steps === '' || matches.map(([match]) => match).join('') !== steps) return undefined;
  return tryOrUndefined(() =>
    matches.map(([, name, index, quoted]) => name ?? (quoted ? JSON.parse(quoted) : Number(index))),
  );
}

/** Returns the address of the tree's root, and of the node at which each path ends. A node starts with a Field struct. */
export function storePathTree(arena: Arena, paths: readonly JsonPath[]): { root: number; fields: number[] } {
  const nodes: { step: string | number; endIndex: number }[] = [];
  const nodeIndexes: number[] = [];
  function addSubtree(step: string | number, pathIndexes: readonly number[], depth: number): void {
    const node = { step, endIndex: 0 };
    const nodeIndex = nodes.push(node) - 1;
    for (const [childStep, indexes] of Map.groupBy(pathIndexes, (index) => paths[index]![depth])) {
      if (childStep !== undefined) addSubtree(childStep, indexes, depth + 1);
      else for (const index of indexes) nodeIndexes[index] = nodeIndex;
    }
    node.endIndex = nodes.length;
  }
  addSubtree('', [...paths.keys()], 0);

  const root = storeFields(arena, Array(NODE_FIELD_COUNT * nodes.length).fill(0));
  const getAddress = (nodeIndex: number): number => root + 4 * NODE_FIELD_COUNT * nodeIndex;
  for (const [nodeIndex, { step, endIndex }] of nodes.entries()) {
    const name =
      typeof step === 'string' ? [arena.store(Buffer.from(step)), Buffer.byteLength(step)] : [0, -1 - step];
    arena.words(getAddress(nodeIndex), NODE_FIELD_COUNT).set([0, 0, 0, ...name, getAddress(endIndex)]);
  }
  return { root, fields: nodeIndexes.map(getAddress) };
}
