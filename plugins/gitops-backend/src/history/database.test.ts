import { describeDatabase } from './__testUtils__/databaseSuite';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

describe('on SQLite', () => {
  describeDatabase(createDatabase);
});
