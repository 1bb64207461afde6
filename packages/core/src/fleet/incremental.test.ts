import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { CORE_SCHEMA, load } from 'js-yaml';
import { CASES, CASES_FOLDER } from '../__testUtils__/cases';
import { addCluster, KINDS, newFleet, put, REGISTRY } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago, NOW } from '../__testUtils__/time';
import { deployment, merge, node, pod, states, warning } from '../__testUtils__/workloads';
import { toRecord } from '../kinds/toRecord';
import { MINUTE } from '../util/duration';

const CLUSTERS = ['hub', 'spoke'];

function answerOf(fleet) {
  const refs = [...fleet.refs()].sort();
  return {
    reports: refs.map(ref => fleet.report(ref)),
    findings: fleet.findings(),
    stages: fleet.stages(),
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
    fc.asyncProperty(stepsOn(pool), async steps => {
      const live = open();
      await live.fleet.settle();
      for (const [index, step] of [...steps, { do: 'settle' }].entries()) {
        live.play(step);
        if (step.do !== 'settle') continue;
        const scratch = open();
        steps.slice(0, index).forEach(scratch.play);
        await Promise.all([live.fleet.settle(), scratch.fleet.settle()]);
        const answer = answerOf(live.fleet);
        expect(answer).toEqual(answerOf(scratch.fleet));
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
