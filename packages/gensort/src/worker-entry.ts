import { serve } from '@ts/runtime';
import { TASKS } from './generate-records.ts';

serve(TASKS);
