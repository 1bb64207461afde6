import fs from 'node:fs';
import path from 'node:path';
import { FakeApiServer, pod, refuse, reply } from '../__testUtils__/FakeApiServer';
import { folderWith } from '../__testUtils__/helpers';
import { ClusterClient } from '../api/ClusterClient';
import { createConnection } from '../api/connection';
import { readDump } from '../dump/readDump';
import { LogReader } from './LogReader';

const WEB = { namespace: 'shop', pod: 'web-0', container: 'web' };
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n}\n`).join('');

let server: FakeApiServer;
beforeEach(async () => {
  server = await new FakeApiServer().start();
});
afterEach(() => server.stop());

function live(timeoutMs = 20_000) {
  const client = new ClusterClient(createConnection({ server: server.url }));
  return new LogReader(name => (name === 'prod' ? client : undefined), { timeoutMs });
}

async function saved(files: Record<string, string>) {
  const folder = folderWith({ 'cluster.json': JSON.stringify(pod('web-0')), ...files });
  const dump = await readDump([folder]);
  return { folder, reader: new LogReader(() => dump) };
}

describe.each([
  [
    'a live cluster',
    async (log: string) => {
      server.intercept = (_, response) => reply(response, 200, log);
      return live();
    },
  ],
  ['a dump', async (log: string) => (await saved({ 'logs/shop/web-0/web.log': log })).reader],
])('the log in %s', (_, readerOf) => {
  it('gives its last lines, however long it is', async () => {
    const reader = await readerOf(numbered(100_000));
    expect(await reader.read('prod', { ...WEB, tailLines: 2 })).toEqual({
      lines: ['line 99998', 'line 99999'],
      truncated: true,
    });
  });

  it('has credentials masked, also behind a colour', async () => {
    const log = 'password\u001b[0m=\u001b[1mhunter2\r\ndial postgres://app:hunter2@db/shop\n';
    expect(await (await readerOf(log)).read('prod', WEB)).toEqual({
      lines: ['password=***', 'dial postgres://***@db/shop'],
      truncated: false,
    });
  });

  it('shows no line whose start was cut away', async () => {
    const reader = await readerOf(`token=${'hunter2'.repeat(50_000)}\n${'y '.repeat(2000)}\n`);
    const { lines, truncated } = await reader.read('prod', WEB);
    expect(lines).toEqual([`${'y '.repeat(1000)}…`]);
    expect(truncated).toBe(true);
  });
});

describe('LogReader', () => {
  it.each([
    ['a key whose first line is cut off', `${'hunter2\n'.repeat(40)}-----END PRIVATE KEY-----\n`],
    [
      'a URL that the end of a long line cuts',
      `${'x '.repeat(990)}db://me:hunter2hunter2@host ${'y'.repeat(900)}`,
    ],
  ])('masks %s', async (_, log) => {
    const { lines } = await new LogReader(() => ({ readLog: async () => log })).read('prod', WEB);
    expect(lines).toEqual([expect.stringContaining('*')]);
    expect(lines.join()).not.toContain('hunter');
  });

  it('asks the cluster once for many readers', async () => {
    server.intercept = (_, response) => reply(response, 200, 'one\n');
    const reader = live();
    const request = { ...WEB, previous: true };
    await Promise.all([reader.read('prod', request), reader.read('prod', request)]);
    await reader.read('prod', request);
    expect(server.requests.map(each => each.path)).toEqual([
      '/api/v1/namespaces/shop/pods/web-0/log',
    ]);
    expect(Object.fromEntries(server.requests[0].query)).toMatchObject({
      container: 'web',
      previous: 'true',
      tailLines: '31',
    });
  });

  it('gives up on logs that hang, and refuses to queue without end', async () => {
    server.intercept = () => true;
    const reader = live(200);
    const reads = Array.from({ length: 80 }, (_, n) =>
      reader.read('prod', { ...WEB, pod: `web-${n}` }).catch(error => error.status),
    );
    expect(await Promise.all(reads)).toEqual([...Array(72).fill(504), ...Array(8).fill(429)]);
  });

  it.each([
    [{ pod: '..' }, 'not the name of a Pod'],
    [{ container: '../../x' }, 'not the name of a container'],
    [{ tailLines: 1001 }, '1 to 1000 lines'],
  ])('refuses %j', async (wrong, message) => {
    await expect(live().read('prod', { ...WEB, ...wrong })).rejects.toThrow(message);
    expect(server.requests).toEqual([]);
  });

  it("follows no link out of a dump's logs", async () => {
    const { folder, reader } = await saved({ 'private/web.log': 'mine', 'logs/shop/web-1/x': '' });
    fs.symlinkSync(path.join(folder, 'private'), path.join(folder, 'logs/shop/web-0'));
    fs.symlinkSync(
      path.join(folder, 'private/web.log'),
      path.join(folder, 'logs/shop/web-1/web.log'),
    );
    for (const name of ['web-0', 'web-1']) {
      await expect(reader.read('prod', { ...WEB, pod: name })).rejects.toMatchObject({
        status: 404,
      });
    }
  });

  it('fills a diagnosis with what it may read, and says why of the rest', async () => {
    server.intercept = ({ query }, response) => {
      if (query.get('container') === 'closed') return refuse(response, 403, 'forbidden');
      if (query.get('previous') === 'true') return refuse(response, 400, 'no previous container');
      return reply(response, 200, 'starting\n');
    };
    const log = (container: string) => ({ pod: 'prod:Pod/shop/web-0', container, previous: true });
    const diagnosis: any = {
      conditions: [],
      logs: [log('web')],
      others: [{ conditions: [], logs: [log('closed'), log('theirs')] }],
    };
    const filled = await live().fill(diagnosis, {
      allow: (_, each) => each.container !== 'theirs',
    });
    expect(filled).toEqual({
      conditions: [],
      logs: [{ ...log('web'), previous: false, lines: ['starting'] }],
      others: [{ conditions: [], logs: [{ ...log('closed'), error: 'forbidden' }, log('theirs')] }],
    });
    expect(diagnosis.logs).toEqual([log('web')]);
  });
});

describe('the logLine of a cause', () => {
  const FATAL = 'FATAL no such table';
  const GONE = 'unable to retrieve container logs for containerd://4f1c';
  const terminated = message => ({
    conditions: [{ type: 'Terminated', reason: 'Error', message }],
  });
  async function fill(previousLog: string, currentLog: string, rest = {}) {
    const readLog = async ({ previous }: any) => (previous ? previousLog : currentLog);
    const logs = [{ pod: 'prod:Pod/shop/web-0', container: 'web', previous: true }];
    const cause: any = { exitCode: 1, conditions: [], logs, others: [], ...rest };
    return new LogReader(() => ({ readLog })).fill(cause);
  }

  it.each([
    ['the run that is named', FATAL, 'ERROR later', {}, FATAL],
    ['the other run, if the node has lost this one', GONE, FATAL, {}, FATAL],
    ['the other run, if only that says why', 'starting', FATAL, {}, FATAL],
    [
      'no other run of a container that has not exited',
      'starting',
      FATAL,
      { exitCode: undefined },
      undefined,
    ],
    ['no line past the bound', `${FATAL}\n${numbered(500)}`, '', {}, undefined],
    ['a termination message', FATAL, '', terminated('the licence ended'), 'the licence ended'],
    [
      'the end of a log in the termination message',
      GONE,
      GONE,
      terminated(`${FATAL}\n\tat main`),
      FATAL,
    ],
    [
      'no unrelated error of a container that ran out of memory',
      'ERROR cache: refused',
      '',
      { reason: 'OOMKilled' },
      undefined,
    ],
  ])('is %s', async (_, previous, current, rest, line) => {
    expect((await fill(previous, current, rest)).logLine).toBe(line);
  });

  it('is found above the last 30 lines, and stays in the lines that are saved', async () => {
    const { logLine, logs } = await fill(`${FATAL}\n${numbered(400)}`, '');
    const { lines } = logs[0];
    expect([logLine, lines.length, lines[0], lines.at(-1)]).toEqual([FATAL, 30, FATAL, 'line 399']);
    expect(await fill(lines.join('\n'), '')).toMatchObject({ logLine, logs });
  });

  it('is never the kubelet’s message that it has no log', async () => {
    const { logLine, logs } = await fill(GONE, GONE);
    expect([logLine, logs[0].lines, logs[0].error]).toEqual([
      undefined,
      undefined,
      'The node no longer has the log of this run.',
    ]);
  });
});
