import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { freePort, onStop, tempFolder } from './lifetime';
import { type Daemon, startDaemon } from './processes';

export interface Postgres {
  /** As `backend.database.connection` and `pg` take it. */
  connection: { host: string; port: number; user: string; password: string };
  query(database: string, sql: string): Promise<Record<string, unknown>[]>;
  /** Ends it as a crash would, dropping every connection. Its data stays. */
  stop(): Promise<void>;
  start(): Promise<void>;
}

// PostgreSQL refuses to run as root. `nobody` has this id on every common Linux.
const RUN_AS = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** Starts an empty PostgreSQL on loopback. */
export async function startPostgres(): Promise<Postgres> {
  const folder = tempFolder('postgres');
  if (RUN_AS) fs.chownSync(folder, RUN_AS.uid, RUN_AS.gid);
  const data = path.join(folder, 'data');
  const options = { folder, cwd: folder, ...RUN_AS };
  const connection = { host: '127.0.0.1', port: await freePort(), user: 'portal', password: 'x' };

  const initArgs = ['--username=portal', '--auth=trust', '--encoding=UTF8', '--no-locale', data];
  await promisify(execFile)('initdb', ['--no-sync', ...initArgs], options);

  const query: Postgres['query'] = async (database, sql) => {
    const client = new Client({ ...connection, database });
    await client.connect();
    return client
      .query(sql)
      .then(result => result.rows)
      .finally(() => client.end());
  };

  let server: Daemon | undefined;
  const stop = async (): Promise<void> => {
    const running = server;
    server = undefined;
    if (!running) return;
    // Its children leave the process group, so only the postmaster can end them all.
    process.kill(running.pid, 'SIGQUIT');
    await running
      .waitUntil(() => !fs.existsSync(path.join(data, 'postmaster.pid')))
      .catch(() => {});
    await running.stop();
  };
  const start = async (): Promise<void> => {
    const settings = [`port=${connection.port}`, 'listen_addresses=127.0.0.1', 'fsync=off'];
    const args = [...settings, 'unix_socket_directories='].flatMap(setting => ['-c', setting]);
    server = startDaemon('postgres', 'postgres', ['-D', data, ...args], options);
    onStop(stop);
    await server.waitUntil(() => query('postgres', 'select 1').then(Boolean, () => false));
  };
  await start();
  return { connection, query, stop, start };
}
