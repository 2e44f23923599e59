// duckdb.mjs QUERY: runs one query in an in-memory DuckDB database.
import { DuckDBInstance } from '@duckdb/node-api';

const instance = await DuckDBInstance.create();
await (await instance.connect()).run(process.argv[2]);
