export { library as default } from '../../tools/build/library.ts';
