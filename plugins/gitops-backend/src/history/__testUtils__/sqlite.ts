import { TestDatabases } from '@backstage/backend-test-utils';

/** Call it at the top of a test file. It gives a function that makes an empty database. */
export function sqliteDatabases() {
  const databases = TestDatabases.create({ ids: ['SQLITE_3'] });
  return () => databases.init('SQLITE_3');
}
