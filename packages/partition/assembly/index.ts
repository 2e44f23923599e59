export { prefetchSum } from '@ts/records/assembly/prefetch';
export { getTableBytes, setSplitters } from './classifier';
export { addTotals, classifyBlock, scatterBlock } from './partition';
