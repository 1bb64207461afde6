import { judge, put } from '../__testUtils__/judge';
import {
  application,
  gitRepository,
  kustomization,
  ofHelmRelease,
} from '../__testUtils__/releases';
import { deployment, object, pod, states, warning } from '../__testUtils__/workloads';
import { planAction } from '../actions';
import { healthCheck, problemOf, REASONS, releaseKind, type Extension } from '../extension';
import { redact } from '../inputs/snapshot/redact';
import { toRecord } from '../kinds/toRecord';
import { Registry } from './Registry';

const boom = () => {
  throw new Error('boom');
};
const APP = 'Application.acme.io/web';
const APP_REF = 'c:Application.acme.io/shop/web';

/** A tool whose releases are called Application, like Argo CD's. Each applies the Deployment of its name. */
function acme({ kind = {}, tool = {}, describe = undefined as any } = {}): Extension {
  const spec: any = {
    group: 'acme.io',
    kind: 'Application',
    plural: 'applications',
    namespaced: true,
    role: 'base',
    cost: 'None.',
    trim: () => ({}),
    ...kind,
  };
  const describeApp = (_, { cluster, namespace, name }): any => ({
    destination: { cluster, namespace },
    members: [{ cluster, group: 'apps', kind: 'Deployment', namespace, name, expected: true }],
    controller: { word: 'Done', says: 'well' },
    attempt: { phase: 'succeeded', revisions: [], applied: [] },
    revision: {},
    deletion: 'keeps',
    ...{ edges: [], problems: [], waits: [], actions: [] },
  });
  const releases = [releaseKind(spec, describe ?? describeApp)];
  return {
    name: 'acme',
    kinds: [spec],
    tools: [{ name: 'acme', title: 'Acme', releases, reapply: () => ({}), ...tool }],
  };
}

const judgeWith = (extension: Extension, objects: any[]) =>
  judge([gitRepository(), ...objects], { registry: new Registry([extension]), onError: () => {} });
const acmeApp = () => object('acme.io/v1', 'Application', 'web');
const crashing = () => deployment('web', [pod('web-1', states.crashing())]);
const database = (group: string) => object(`${group}/v1`, 'Database', 'db');
const databaseCheck = (group: string, rest: any) =>
  healthCheck({ group, kind: 'Database', plural: 'databases', check: () => undefined, ...rest });

describe('kinds of one name in two API groups', () => {
  it('have their own health checks and events', async () => {
    const check = (record, view) =>
      view
        .warnings(record)
        .map(({ data }) => problemOf(REASONS.ResourceStalled, { summary: data.message }))[0];
    const [a, b, c] = ['a.io', 'b.io', 'c.io'].map(database);
    const { report } = await judgeWith(
      { name: 'acme', kinds: [databaseCheck('a.io', { check }), databaseCheck('b.io', { check })] },
      [
        ...[a, b, c].flatMap((each, at) => [each, kustomization(`k${at}`, [each])]),
        ...['a.io', 'c.io'].map(group => ({
          ...warning(database(group), 'Full', `Full in ${group}.`),
          metadata: { name: group, namespace: 'shop' },
          involvedObject: {
            apiVersion: `${group}/v1`,
            kind: 'Database',
            namespace: 'shop',
            name: 'db',
          },
        })),
      ],
    );
    expect(report('Kustomization/k0').diagnosis!.summary).toBe('Full in a.io.');
    expect(report('Kustomization/k1').status).toBe('healthy');
    expect(report('Kustomization/k2').status).toBe('healthy');
  });

  it('are two releases, and the later one has its group in every ref', async () => {
    const { fleet, report, findings } = await judgeWith(acme(), [
      acmeApp(),
      application('web'),
      kustomization('root', [acmeApp()]),
      ...crashing(),
    ]);
    expect(report('Application/web')).toMatchObject({ tool: 'argocd', status: 'healthy' });
    expect(report(APP)).toMatchObject({ tool: 'acme', status: 'failing', ref: APP_REF });
    expect(report(APP).diagnosis!.chain[0]).toBe(APP_REF);
    expect(report(APP).parent).toBe('c:Kustomization/shop/root');
    expect(fleet.resources('c:Kustomization/shop/root').resources).toMatchObject([
      { ref: APP_REF },
    ]);
    expect(findings('deployed-not-ready')).toMatchObject([{ subject: APP_REF }]);
    expect(fleet.identity('c:Application/shop/web')!.kind).toBe('Application');
    expect(fleet.identity(APP_REF)!.kind).toBe('Application.acme.io');
  });
});

it('a snapshot has the fields that a health check reads, and no others', () => {
  const read = fields => ({ free: fields.number('status', 'freeBytes') });
  const { kinds } = new Registry([{ name: 'acme', kinds: [databaseCheck('a.io', { read })] }]);
  const raw = { ...database('a.io'), status: { freeBytes: 7, dsn: 'secret' } };
  expect(redact(kinds, raw, toRecord({ name: 'c', kinds }, raw)!).status).toEqual({ freeBytes: 7 });
});

it('a health check can read a key that has a dot in it', async () => {
  const read = fields => ({ state: fields.string('status', 'files', 'db.conf') });
  const check = ({ data }) =>
    data.state && problemOf(REASONS.ResourceStalled, { summary: data.state });
  const dbs = [{ 'db.conf': 'Invalid.' }, {}].map((files, at) =>
    object('a.io/v1', 'Database', `db${at}`, { status: { files } }),
  );
  const { report } = await judgeWith(
    { name: 'acme', kinds: [databaseCheck('a.io', { read, check })] },
    [...dbs, ...dbs.map(db => kustomization(db.metadata.name, [db]))],
  );
  expect(report('Kustomization/db0').diagnosis!.summary).toBe('Invalid.');
  expect(report('Kustomization/db1').status).toBe('healthy');
});

describe('a mistake in a health check', () => {
  it.each([
    [{ group: 'a.io/v1' }, 'its group must have no version: "a.io"'],
    [{ check: undefined }, 'it needs a function named check'],
  ])('is refused at once: %j', (parts, message) => {
    expect(() => databaseCheck('a.io', parts)).toThrow(message);
  });

  const giving = (reason: any, facts: any = { summary: 'Full.' }) => ({
    check: () => problemOf(reason, facts),
  });

  it.each([
    ["write object.string('status', 'field')", { read: raw => ({ free: raw.status?.free }) }],
    ["write 'status', 'disk'", { read: raw => ({ disk: raw.has('status.disk') }) }],
    ["write 'disk', 'free'", { read: raw => ({ free: raw.number('status', 'disk.free') }) }],
    ["write 'disk', 'free'", { read: raw => ({ free: raw.at('status').number('disk.free') }) }],
    ["write 'a', 'b'", { read: raw => raw.list('status', 'parts').map(part => part.has('a.b')) }],
    ['read must return', { read: () => undefined }],
    ['it must not be async', { read: async () => boom() }],
    ['add read', { check: record => record.data.free === 0 && boom() }],
    ['there is no record.status', { check: record => record.status?.free === 0 && boom() }],
    ['it must not be async', { check: async () => boom() }],
    ['it must return nothing, or problemOf', { check: () => true }],
    ['problemOf(reason, { summary })', giving(REASONS.ResourceStalled, { message: 'Full.' })],
    ['needs a reason from defineReasons', giving(undefined)],
    ['needs a reason from defineReasons', giving('Full')],
    ['status must be one of failing', giving({ code: 'Full', status: 'degraded' })],
    ['grace must be one of crashLoop', giving({ code: 'Full', status: 'failing', grace: '5m' })],
  ])('makes the release unknown, and says: %s (%#)', async (message, parts) => {
    const db = { ...database('a.io'), status: { disk: { free: 0 }, parts: [{ a: { b: 1 } }] } };
    const { report } = await judgeWith({ name: 'acme', kinds: [databaseCheck('a.io', parts)] }, [
      db,
      kustomization('db', [db]),
    ]);
    expect(report('Kustomization/db').status).toBe('unknown');
    expect(report('Kustomization/db').diagnosis!.summary).toContain(message);
  });
});

describe('an extension that throws', () => {
  const others = () => {
    const objects = deployment('other', [pod('other-1', states.ready)]);
    return [kustomization('other', objects), ...objects];
  };
  const expectUnknown = (report: any, hook: string) => {
    expect(report.status).toBe('unknown');
    expect(report.diagnosis.summary).toContain(`the extension acme failed in ${hook}`);
  };

  it.each([
    ['trim', { kind: { trim: boom } }],
    ['indexKeys', { kind: { indexKeys: boom } }],
    ['indexKeys', { tool: { indexKeys: boom } }],
    ['releasesShownBy', { tool: { releasesShownBy: boom } }],
    ['refine', { tool: { refine: boom } }],
    ['describe', { describe: boom }],
    ['describe: its result lacks destination', { describe: () => ({}) }],
  ])('in %s of a tool costs only that tool’s release (%#)', async (hook, parts) => {
    const { report, fleet } = await judgeWith(acme(parts), [acmeApp(), ...crashing(), ...others()]);
    expectUnknown(report(APP), hook);
    expect(report('Kustomization/other').status).toBe('healthy');
    expect(fleet.graph(fleet.refs()).nodes).toHaveLength(2);
  });

  it('in remember costs only that release', async () => {
    const { fleet, sink, report } = await judgeWith(acme({ kind: { remember: boom } }), [
      acmeApp(),
    ]);
    expect(report(APP).diagnosis?.reason).not.toBe('CannotJudge');
    put(sink, [acmeApp()]);
    await fleet.settle();
    expectUnknown(report(APP), 'remember');
  });

  it('in releasesShownBy is reported, though it has no release to show for it', async () => {
    const { fleet } = await judgeWith(acme({ tool: { releasesShownBy: boom } }), others());
    expect(fleet.clusters()[0].skipped).toEqual([
      { object: 'Acme', message: expect.stringContaining('releasesShownBy: boom') },
    ]);
  });

  it.each([
    ['trim', { read: boom }],
    ['check', { check: boom }],
  ])('in %s of a health check costs only that object', async (hook, parts) => {
    const db = database('a.io');
    const { report, verdict } = await judgeWith(
      { name: 'acme', kinds: [databaseCheck('a.io', parts)] },
      [
        ...[db, ...crashing(), ...others()],
        kustomization('db', [db]),
        kustomization('both', [db, ...crashing()]),
      ],
    );
    expectUnknown(report('Kustomization/db'), hook);
    expect(verdict('Kustomization/both')).toBe('failing CrashLoopBackOff Pod/web-1');
    expect(report('Kustomization/other').status).toBe('healthy');
  });

  it('in hasAdopted leaves a Helm release its verdict, with a note', async () => {
    const { report } = await judgeWith(
      acme({ tool: { hasAdopted: boom } }),
      deployment('web', [pod('web-1', states.crashing())], ofHelmRelease('web')),
    );
    expect(report('Helm/web').status).toBe('failing');
    expect(report('Helm/web').notes).toContainEqual(expect.stringContaining('hasAdopted: boom'));
  });

  it('in history or removeCommand costs no verdict, and is reported', async () => {
    const onError = jest.fn();
    const registry = new Registry([acme({ tool: { history: boom, removeCommand: boom } })]);
    const { fleet, report } = await judge([acmeApp(), ...crashing()], { registry, onError });
    expect(fleet.toolHistory(APP_REF)).toEqual([]);
    expect(fleet.graph([APP_REF]).teardownCommands[APP_REF]).toContain('delete');
    expect(report(APP).status).toBe('failing');
    expect(onError.mock.calls.join()).toMatch(/history: boom.*removeCommand: boom/);
  });

  it.each(['onRelease', 'onObject'])('in %s of a rule gives a finding that says so', async hook => {
    const rule: any = { name: 'ours', needs: 'declared', [hook]: boom };
    const { findings, report } = await judgeWith({ name: 'acme', rules: [rule] }, others());
    expect(findings('ours')[0]).toMatchObject({
      severity: 'error',
      message: expect.stringContaining(`the extension acme failed in ${hook}: boom`),
    });
    expect(report('Kustomization/other').status).toBe('healthy');
  });

  it.each([
    [async () => boom(), 'must not be async'],
    [() => 'Add a label.', 'a finding needs a message'],
    [() => [{ severity: 'high', message: '', fix: '' }], 'a finding needs a message'],
  ])('or has a rule that returns no finding (%#) is told so', async (onRelease, message) => {
    const rule: any = { name: 'ours', needs: 'declared', onRelease };
    const { findings } = await judgeWith({ name: 'acme', rules: [rule] }, others());
    expect(findings('ours')).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it.each([boom, async () => boom()])('in an action refuses it (%#)', async reconcile => {
    const { refusal } = await planAction({
      registry: new Registry([acme({ tool: { actions: { reconcile } } })]),
      action: 'reconcile',
      ref: APP_REF,
      user: 'me',
      clientOf: () => ({ get: async () => acmeApp(), mergePatch: boom }),
    });
    expect(refusal).toContain('the extension acme failed in reconcile: boom');
  });
});
