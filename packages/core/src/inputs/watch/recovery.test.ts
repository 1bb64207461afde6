import { pod, refuse, reply } from '../__testUtils__/FakeApiServer';
import { eventually } from '../__testUtils__/helpers';
import { useWatching } from '../__testUtils__/watching';
import { createConnection } from '../api/connection';
import { backoff } from './timing';

jest.setTimeout(30_000);

const t = useWatching();
const PATIENT = { timing: { graceMs: 15_000 } };
const isWatching = () => eventually(() => expect(t.server.watchesOf('pods')).not.toEqual([]));
const holds = (...refs: string[]) => eventually(() => expect(t.sink.refs()).toEqual(refs));

describe('a watch', () => {
  it('takes up after a dropped connection, with no list and no change of state', async () => {
    await t.watch(PATIENT);
    await isWatching();
    t.server.dropConnections();
    t.server.put(pod('a'));
    await holds('Pod/shop/a');
    expect(t.server.lists('pods')).toHaveLength(1);
    expect(t.sink.states('Pod')).toEqual(['current']);
    expect(t.sink.connections).toEqual(['connecting', 'connected']);
  });

  it('lists again after 410, and drops what went meanwhile', async () => {
    t.server.put(pod('gone'));
    await t.watch(PATIENT);
    await isWatching();
    t.server.dropConnections();
    t.server.delete(pod('gone'));
    t.server.put(pod('new'));
    t.server.compact();
    await holds('Pod/shop/new');
    expect(t.server.lists('pods')).toHaveLength(2);
    expect(t.sink.states('Pod')).toEqual(['current']);
  });

  it('starts a list again whose later page has expired', async () => {
    t.server.pageSize = 1;
    for (const name of 'ab') t.server.put(pod(name));
    t.server.intercept = ({ query }, response) => {
      if (!query.has('continue')) return false;
      t.server.intercept = undefined;
      t.server.delete(pod('a'));
      return refuse(response, 410, 'the continue parameter is too old');
    };
    await t.watch(PATIENT);
    expect(t.sink.refs()).toEqual(['Pod/shop/b']);
  });

  it('takes no list that is cut short for a whole one', async () => {
    t.server.intercept = ({ path }, response) =>
      path.endsWith('/pods') && reply(response, 200, `{"items":[${JSON.stringify(pod('a'))},`);
    await t.watch();
    expect(t.sink.refs()).toEqual([]);
    expect(t.sink.states('Pod')).toEqual(['pending']);
  });

  it.each([
    ['is refused', (response: any) => refuse(response, 500, 'etcd is away')],
    ['closes as soon as it opens', (response: any) => reply(response, 200, '')],
    ['is never answered', () => true],
  ])('is stale while it %s, though the cluster answers', async (_, answer) => {
    t.server.intercept = ({ query }, response) => query.has('watch') && answer(response);
    await t.watch({ timing: { answerMs: 3000 } });
    await eventually(() => expect(t.sink.states('Pod')).toEqual(['current', 'stale']));
    t.server.intercept = undefined;
    await eventually(() => expect(t.sink.state('Pod')).toBe('current'));
  });

  it('gives up connections that have all gone silent', async () => {
    await t.watch({ timing: { answerMs: 1000, watchMs: 600_000 } });
    await isWatching();
    t.server.silence();
    t.server.put(pod('a'));
    await holds('Pod/shop/a');
    expect(t.server.watchesOf('pods').length).toBeGreaterThan(1);
  });

  it('gives up a watch that alone has gone silent', async () => {
    await t.watch({ timing: { answerMs: 1000, watchMs: 1000 } });
    await isWatching();
    t.server.silence({ watchesOnly: true });
    t.server.put(pod('a'));
    await holds('Pod/shop/a');
    expect(t.server.lists('pods')).toHaveLength(1);
  });

  it('stays away for as long as a 429 asks', async () => {
    t.server.put(pod('a'));
    t.server.intercept = ({ path }, response) =>
      path.endsWith('/pods') &&
      t.server.lists('pods').length === 1 &&
      refuse(response, 429, 'slow down', { 'Retry-After': '1' });
    await t.watch();
    const [first, second] = t.server.lists('pods');
    expect(second.at - first.at).toBeGreaterThanOrEqual(990);
    expect(t.sink.refs()).toEqual(['Pod/shop/a']);
  });
});

describe('a cluster', () => {
  it('that is down at the start is synced as unreachable, and read when it comes up', async () => {
    await t.server.stop();
    await t.watch();
    expect(t.sink).toMatchObject({ synced: true, connections: ['connecting', 'unreachable'] });
    expect(t.sink.message).toMatch(/^Cannot reach http:\/\/127\.0\.0\.1:\d+: .*ECONNREFUSED/);

    t.server.put(pod('a'));
    await t.server.start();
    await eventually(() => expect(t.sink.connections.at(-1)).toBe('connected'));
    expect(t.sink.refs()).toEqual(['Pod/shop/a']);
  });

  it('that restarts is unreachable until all is listed again', async () => {
    t.server.put(pod('old'));
    await t.watch();
    await t.server.stop();
    await eventually(() => expect(t.sink.connections.at(-1)).toBe('unreachable'));
    expect(t.sink.refs()).toEqual(['Pod/shop/old']);

    t.server.delete(pod('old'));
    t.server.put(pod('new'));
    const seenWhenConnected: string[][] = [];
    const setConnection = t.sink.setConnection.bind(t.sink);
    t.sink.setConnection = state => {
      if (state === 'connected') seenWhenConnected.push(t.sink.refs());
      setConnection(state);
    };
    await t.server.start();
    await eventually(() => expect(seenWhenConnected[0]).toEqual(['Pod/shop/new']));
  });

  it('that goes away is unreachable as soon as a watch is stale, and not in a later step', async () => {
    await t.watch();
    await isWatching();
    const firstNews = new Promise(resolve => {
      t.sink.cover = ({ state }) => {
        if (state === 'stale') setImmediate(() => resolve(t.sink.connections.at(-1)));
      };
    });
    await t.server.stop();
    expect(await firstNews).toBe('unreachable');
  });

  it('that answers nothing any more is unreachable', async () => {
    await t.watch({ timing: { answerMs: 1000 } });
    t.server.intercept = () => true;
    await eventually(() => expect(t.sink.connections.at(-1)).toBe('unreachable'));
    expect(t.sink.message).toContain('no answer in');
  });

  it('that refuses the token is unreachable until there is a new one', async () => {
    let [given, accepted] = ['first', 'first'];
    t.server.intercept = ({ headers }, response) =>
      headers.authorization !== `Bearer ${accepted}` && refuse(response, 401, 'Unauthorized');
    const credentials = async () => ({ token: given });
    await t.watch({}, createConnection({ server: t.server.url, credentials }));
    accepted = 'second';
    await eventually(() => expect(t.sink.message).toContain('refused the credentials'));
    given = 'second';
    await eventually(() => expect(t.sink.connections.at(-1)).toBe('connected'));
  });

  it('whose credentials cannot be had is unreachable, and says why', async () => {
    const credentials = () => Promise.reject(new Error('no role to assume, token=abc123xyz'));
    await t.watch({}, createConnection({ server: t.server.url, credentials }));
    expect(t.sink.message).toMatch(/^Could not get credentials .*no role to assume, token=\*\*\*$/);
  });

  it.each([200, 404])('that is a web server answering %i has no absent kinds', async status => {
    t.server.intercept = (_, response) => reply(response, status, '<html></html>');
    await t.watch();
    expect(t.sink.message).toContain('Kubernetes API server');
    expect(t.sink.states('Pod')).toEqual([]);
  });
});

describe('backoff', () => {
  it('doubles up to its limit, with jitter', () => {
    const waits = (failures: number) =>
      Array.from({ length: 50 }, () => backoff(failures, 100, 1000));
    expect(waits(3).every(wait => wait >= 200 && wait <= 400)).toBe(true);
    expect(waits(5000).every(wait => wait >= 500 && wait <= 1000)).toBe(true);
    expect(new Set(waits(1)).size).toBeGreaterThan(1);
  });
});
