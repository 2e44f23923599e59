import { serve } from '@ts/runtime';
import { TASKS } from './index.ts';

serve(TASKS);
