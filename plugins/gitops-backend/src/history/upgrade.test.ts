import { sqliteDatabases } from './__testUtils__/sqlite';
import { describeUpgrade } from './__testUtils__/upgradeSuite';

describeUpgrade(sqliteDatabases());
