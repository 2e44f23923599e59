import { fixedFormat } from '@ts/records/engine';
import * as fc from 'fast-check';
import { test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { compareValues, FIELD_MODELS } from './field-models.ts';
import { expectKeyOrder } from './key-order.ts';

const arbitraryField = (type) =>
  fc.integer({ min: 1, max: 18 }).chain((length) =>
    fc.record({
      type: fc.constant(type),
      isDescending: fc.boolean(),
      values: fc.array(FIELD_MODELS[type](length), { minLength: 1, maxLength: 8 }),
    }),
  );
const FIELD_TYPES = Object.keys(FIELD_MODELS);

test.for(FIELD_TYPES)('a %s field sorts by its value, before and after other fields', async (type) => {
  const otherFields = fc.array(fc.constantFrom(...FIELD_TYPES).chain(arbitraryField), { maxLength: 1 });
  const property = fc.property(
    otherFields,
    arbitraryField(type),
    otherFields,
    fc.integer({ min: 1, max: 15 }),
    (earlierFields, field, laterFields, recordCount) => {
      const fields = [...earlierFields, field, ...laterFields];
      let recordSize = 0;
      const specs = fields.map(({ type, isDescending, values: [{ bytes }] }) => {
        recordSize += bytes.length;
        return `${recordSize - bytes.length}:${bytes.length}:${type}:${isDescending ? 'desc' : 'asc'}`;
      });
      const getCell = ({ values }, recordIndex) => values[recordIndex % values.length];
      const records = Array.from({ length: recordCount }, (_, index) =>
        Buffer.concat(fields.map((field) => getCell(field, index).bytes)),
      );
      expectKeyOrder(fixedFormat(recordSize, specs), records, (first, second) =>
        fields.reduce(
          (order, field) =>
            order ||
            compareValues(getCell(field, first).value, getCell(field, second).value) *
              (field.isDescending ? -1 : 1),
          0,
        ),
      );
    },
  );
  await fc.assert(property, getRunCount(60));
});
