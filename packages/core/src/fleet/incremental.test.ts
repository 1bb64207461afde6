import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { CORE_SCHEMA, load } from 'js-yaml';
import { CASES, CASES_FOLDER } from '../__testUtils__/cases';
import { addCluster, KINDS, newFleet, put, REGISTRY } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago, NOW } from '../__testUtils__/time';
import {
  condition,
  deployment,
  merge,
  node,
  object,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';
import { toRecord } from '../kinds/toRecord';
import { PART_SIZES } from '../store/Parts';
import { MINUTE } from '../util/duration';

const CLUSTERS = ['hub', 'spoke'];

function answerOf(fleet) {
  const refs = [...fleet.refs()].sort();
  return {
    reports: refs.map(ref => fleet.report(ref)),
    identities: refs.map(ref => fleet.identity(ref)),
    fields: refs.map(ref => fleet.changedFields(ref, 0)),
    found: [...fleet.search('web:1')].sort(),
    findings: fleet.findings(),
    stages: fleet.stages(),
  };
}

const USUAL_SIZES = { ...PART_SIZES };
const SMALL_SIZES = { largeFrom: 1, part: 2 };
afterEach(() => void Object.assign(PART_SIZES, USUAL_SIZES));

async function settledAnswer(fleet, sizes) {
  Object.assign(PART_SIZES, sizes);
  await fleet.settle();
  return answerOf(fleet);
}

/** Gives a check that a slice's report stays as it was, unless `changedMembers` names its member. */
function followSlices(fleet) {
  const [tokens, reports] = [new Map(), new Map()];
  return () => {
    for (const ref of fleet.refs()) {
      const { token, members } = fleet.changedMembers(ref, tokens.get(ref)) ?? {};
      tokens.set(ref, token);
      for (const { ref: member } of fleet.identity(ref).objects) {
        // These are about other releases and the neighbours.
        const { notes, parent, diagnosis, ...report } = fleet.report(ref, { slice: [member] });
        const causes = diagnosis && [diagnosis, ...diagnosis.others].map(each => each.summary);
        const now = { ...report, causes };
        const isSame = members && !members.includes(member) && reports.has(ref + member);
        expect(now).toEqual(isSame ? reports.get(ref + member) : now);
        reports.set(ref + member, now);
      }
    }
  };
}

const stepsOn = (pool: any[]) => {
  const cluster = fc.constantFrom('hub', 'hub', 'hub', 'spoke');
  const record = fc.nat(pool.length - 1);
  return fc.array(
    fc.oneof(
      { weight: 12, arbitrary: fc.record({ do: fc.constant('put'), cluster, record }) },
      { weight: 4, arbitrary: fc.record({ do: fc.constant('remove'), cluster, record }) },
      {
        weight: 4,
        arbitrary: fc.record({
          do: fc.constant('tick'),
          ms: fc.constantFrom(1000, 29_000, 2 * MINUTE, 6 * MINUTE, 40 * MINUTE),
        }),
      },
      {
        weight: 1,
        arbitrary: fc.record({
          do: fc.constant('connect'),
          cluster,
          state: fc.constantFrom('connected', 'connected', 'unreachable'),
        }),
      },
      {
        weight: 1,
        arbitrary: fc.record({
          do: fc.constant('cover'),
          cluster,
          record,
          state: fc.constantFrom('current', 'current', 'forbidden', 'stale'),
        }),
      },
      { weight: 6, arbitrary: fc.constant({ do: 'settle' }) },
    ),
    { minLength: 20, maxLength: 60 },
  );
};

/** Plays the steps to one fleet that judges as it goes, and compares each time with one that has never judged. */
async function holdsFor(start: any[], pool: any[], now: number, numRuns: number) {
  const statuses = new Set();
  const open = () => {
    const world = { time: now };
    const fleet = newFleet(() => world.time);
    const sinks = Object.fromEntries(
      CLUSTERS.map(name => [name, addCluster(fleet, name, name === 'hub' ? start : [])]),
    );
    const play = step => {
      const sink = sinks[step.cluster];
      const record = sink && toRecord(sink, pool[step.record ?? 0]);
      if (step.do === 'tick') world.time += step.ms;
      if (step.do === 'connect') sink.setConnection(step.state);
      if (step.do === 'put') put(sink, [pool[step.record]]);
      if (step.do === 'remove' && record) sink.remove(record);
      if (step.do === 'cover' && record)
        sink.cover({ group: record.group, kind: record.kind, state: step.state });
    };
    return { fleet, play };
  };

  await fc.assert(
    fc.asyncProperty(stepsOn(pool), fc.boolean(), async (steps, inParts) => {
      const live = open();
      const sizes = inParts ? SMALL_SIZES : USUAL_SIZES;
      const checkSlices = followSlices(live.fleet);
      await settledAnswer(live.fleet, sizes);
      for (const [index, step] of [...steps, { do: 'settle' }].entries()) {
        live.play(step);
        if (step.do !== 'settle') continue;
        const scratch = open();
        steps.slice(0, index).forEach(scratch.play);
        const expected = await settledAnswer(scratch.fleet, USUAL_SIZES);
        const answer = await settledAnswer(live.fleet, sizes);
        expect(answer).toEqual(expected);
        checkSlices();
        answer.reports.forEach(({ status }) => statuses.add(status));
      }
    }),
    { seed: 20260610, numRuns },
  );
  return statuses;
}

describe('judging as changes come equals judging from scratch', () => {
  it('on a tangle of dependencies, waves, cycles and a second cluster', async () => {
    const {
      application,
      dependsOn,
      fluxCondition,
      fluxStatus,
      kustomization,
      resource,
      syncing,
      WAITING,
    } = releases;
    const names = ['a', 'b', 'c', 'd'];
    const podStates = [
      states.ready,
      states.crashing(),
      states.unready('20s'),
      states.restarted(3, '10s', '20s'),
    ];
    const workloads = name =>
      podStates.map(state => deployment(name, [pod(`${name}-new-a`, state, { age: '20s' })]));
    const notReady = reason =>
      fluxStatus(fluxCondition('Ready', 'False', reason, 'it failed', '10s'));
    const flux = names.flatMap(name => {
      const own = (...rest) => kustomization(name, workloads(name)[0], ...rest);
      return [
        own(),
        own(notReady('BuildFailed')),
        own(notReady('HealthCheckFailed'), { spec: { wait: true } }),
        own({ spec: { suspend: true } }),
        own({ spec: { kubeConfig: { secretRef: { name: 'spoke' } } } }),
        ...[...names, 'gone'].map(other => own(dependsOn(other), WAITING)),
        own(dependsOn(...names), WAITING),
        kustomization(
          name,
          names.map(child => kustomization(child)),
          { spec: { wait: true } },
        ),
      ];
    });
    const children = ['x', 'y'].map((name, wave) =>
      application(name, workloads('a')[0], releases.inWave(wave)),
    );
    const waiting = syncing(
      'waiting for healthy state of argoproj.io/Application/x',
      [resource(children[0], { hookPhase: 'Running' })],
      '1m',
    );
    const pool = [
      ...flux,
      ...flux,
      ...names.flatMap(name => workloads(name).flat()),
      releases.gitRepository(),
      releases.gitRepository(releases.NEW),
      releases.gitRepository(releases.OLD, notReady('GitOperationFailed')),
      ...children.flatMap(child => [
        child,
        merge(child, { status: { health: { status: 'Progressing' } } }),
        merge(child, { spec: { destination: { name: 'spoke' } } }),
      ]),
      application('root', children),
      application('root', children, waiting, {
        status: {
          resources: [resource(children[0]), resource(children[1], { status: 'OutOfSync' })],
        },
      }),
      application('root', children, { metadata: { deletionTimestamp: ago('1m') } }),
      releases.argoConfig(true),
      releases.helmRecord('h', 1, 'deployed', workloads('b')[0]),
      releases.helmRecord('h', 2, 'pending-upgrade', workloads('b')[0], { age: '1m' }),
      node('node-a', 'Unknown', '10s'),
      warning(pod('a-new-a'), 'Unhealthy', 'Readiness probe failed: 503', '5s'),
    ];
    const start = [
      releases.gitRepository(),
      ...children,
      ...names.flatMap(name => [kustomization(name, workloads(name)[0]), ...workloads(name)[0]]),
    ];

    const statuses = await holdsFor(start, pool, NOW, 120);
    expect(statuses.size).toBe(7);
  }, 240_000);

  it('on a release whose members look at each other', async () => {
    const names = ['a', 'b', 'c'];
    const app = (name, label = name, state = states.ready, rest = {}, port = 'http') => {
      const ports = [{ name: port, containerPort: 80 }];
      const template = {
        metadata: { labels: { app: label } },
        spec: { containers: [{ name: 'app', image: `web:${label}`, ports }] },
      };
      const pods = [pod(`${name}-new-a`, state, { age: '20s', ...template })];
      return deployment(name, pods, merge({ spec: { template } }, rest));
    };
    const service = (name, label = name, targetPort = 'http') =>
      object('v1', 'Service', name, {
        spec: { selector: { app: label }, ports: [{ port: 80, targetPort }] },
      });
    const undated = status =>
      object('example.com/v1', 'Queue', 'q', {
        status: { conditions: [{ ...condition('Ready', status), lastTransitionTime: undefined }] },
      });
    const objects = [
      ...names.flatMap(name => app(name)),
      undated('True'),
      ...names.map(name => service(name)),
    ];
    const failedCheck = releases.fluxStatus(
      releases.fluxCondition('Ready', 'False', 'HealthCheckFailed', 'timeout', '10s'),
    );
    const owners = { metadata: { annotations: { 'gitops-health.dev/owners': 'team-a' } } };
    const pool = [
      ...objects,
      ...names.flatMap(name => [
        ...app(name, 'a'),
        ...app(name, name, states.crashing(), owners),
        ...app(name, name, states.unready('20s'), {
          set: { metadata: { creationTimestamp: ago('5s') } },
        }),
        app(name, name, states.ready, { spec: { replicas: 0 } })[0],
        service(name, 'b'),
        ...app(name, 'b', states.ready, {}, 'grpc'),
        service(name, name, 'grpc'),
      ]),
      undated('False'),
      undated('False'),
      releases.kustomization('all', objects),
      releases.kustomization('all', objects, failedCheck, { spec: { wait: true } }),
    ];
    const start = [releases.gitRepository(), releases.kustomization('all', objects), ...objects];

    expect((await holdsFor(start, pool, NOW, 120)).size).toBeGreaterThan(3);
  }, 240_000);

  it.each(['flux', 'argo/presync', 'helm'])(
    'on the objects of the %s cases, shuffled together',
    async prefix => {
      const folders = CASES.filter(name => name.startsWith(prefix)).map(name =>
        path.join(CASES_FOLDER, name),
      );
      const read = (folder, file) =>
        load(fs.readFileSync(path.join(folder, file), 'utf8'), { schema: CORE_SCHEMA }) as any;
      const isKept = raw =>
        KINDS.some(({ kind }) => kind === raw.kind) &&
        raw.kind !== 'Namespace' &&
        toRecord({ name: 'hub', kinds: REGISTRY.kinds }, raw);
      const dumps = folders.map(folder => read(folder, 'cluster.yaml').items.filter(isKept));

      const statuses = await holdsFor(
        dumps[0],
        dumps.flat(),
        Date.parse(read(folders[0], 'expect.json').now),
        25,
      );
      expect(statuses.size).toBeGreaterThan(1);
    },
    240_000,
  );
});

it('judges a Service again when a workload in another part gains its port', async () => {
  const app = (name, ports) => {
    const containers = [{ name: 'app', image: 'web:1', ports }];
    const template = { metadata: { labels: { app: name } }, spec: { containers } };
    return deployment(name, [pod(`${name}-new-a`, states.ready, template)], { spec: { template } });
  };
  const spec = { selector: { app: 'other' }, ports: [{ port: 80 }] };
  const objects = [
    ...app('web', []),
    ...app('other', []),
    object('v1', 'Service', 'web', { spec }),
  ];
  const fleet = newFleet();
  const all = [releases.gitRepository(), releases.kustomization('all', objects), ...objects];
  const sink = addCluster(fleet, 'c', all);
  const sizes = { largeFrom: 1, part: 1 };
  expect((await settledAnswer(fleet, sizes)).reports[0].status).toBe('healthy');

  put(sink, app('web', [{ containerPort: 80 }]));
  expect((await settledAnswer(fleet, sizes)).reports[0].diagnosis.reason).toBe('SelectorMismatch');
});
