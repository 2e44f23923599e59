import { serve } from '@ts/runtime';
import { TASKS } from './summarize-split.ts';

serve(TASKS);
