// A repository and dumps of a release that one of its commits broke.
/* eslint-disable @backstage/no-relative-monorepo-imports */
import path from 'node:path';
import { gitRepository, kustomization } from '../../../core/src/__testUtils__/releases';
import { ago, NOW } from '../../../core/src/__testUtils__/time';
import { deployment, pod, states, template } from '../../../core/src/__testUtils__/workloads';
import { committed, git, repository, write } from './repository';
import { runCli } from './runCli';

export * from '../../../core/src/__testUtils__/releases';
export * from '../../../core/src/__testUtils__/time';
export * from '../../../core/src/__testUtils__/workloads';

export const manifest = ({
  tag = '1',
  host = 'db',
  replicas = 1,
  name = 'web',
} = {}) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  template:
    spec:
      containers:
        - name: app
          image: registry.example.com/web:v${tag}.0
          ports:
            - containerPort: 8080
          env:
            - name: DB_HOST
              value: ${host}
`;

export const FILES = {
  'base/web/kustomization.yaml': { resources: ['deployment.yaml', 'service.yaml'] },
  'base/web/deployment.yaml': manifest(),
  'base/web/service.yaml': 'kind: Service\nmetadata:\n  name: web\n',
  'apps/web/kustomization.yaml': { resources: ['../../base/web'] },
  'apps/api/deployment.yaml': manifest({ name: 'api' }),
};

export function newRepository(files: Record<string, any> = FILES) {
  const top = committed(files);
  const run = (...args: string[]) => git(top, ...args).trim();
  const commit = (subject: string, changes: Record<string, any>) => {
    write(top, changes);
    run('add', '--all');
    run('commit', '--message', subject);
    return run('rev-parse', 'HEAD');
  };
  return { top, run, commit, first: run('rev-parse', 'HEAD') };
}

export const containers = ({ tag = '1', host = 'db', ...rest }: any = {}) => ({
  spec: {
    containers: [
      {
        ...template(`registry.example.com/web:v${tag}.0`).spec.containers[0],
        env: [{ name: 'DB_HOST', value: host }],
        ...rest,
      },
    ],
  },
});

/** A Deployment that was rolled out ten minutes ago. By default its new Pod crashes. */
export function rolledOut(
  after: any = { tag: '2' },
  {
    before = {},
    state = states.crashing(),
    serving = states.ready,
    age = '10m',
    podAge = age,
    ...rest
  }: any = {},
) {
  const objects = deployment('web', [pod('web-new-a', state, { age: podAge })], {
    old: serving ? [pod('web-old-a', serving)] : [],
    set: {
      metadata: { creationTimestamp: ago(age) },
      status: { replicas: 1, availableReplicas: Number(Boolean(state.ready)) },
    },
    spec: { template: containers(after) },
    ...rest,
  });
  objects[0].metadata.creationTimestamp = ago('48h');
  const old = objects.find(({ metadata }) => metadata.name === 'web-old');
  old.spec.template = containers(before);
  old.status = { replicas: old.spec.replicas, availableReplicas: Number(Boolean(serving?.ready)) };
  return objects;
}

export const at = (commit: string) => `main@sha1:${commit}`;

/** `runs` are commits and when they were applied, the newest first. */
export function appliedByFlux(objects, runs: [string, string][], ...rest) {
  const revision = at(runs[0][0]);
  const history = runs.map(([commit, age]) => ({
    metadata: { revision: at(commit) },
    lastReconciledStatus: 'ReconciliationSucceeded',
    firstReconciled: ago(age),
    lastReconciled: ago('1m'),
  }));
  const status = { lastAppliedRevision: revision, lastAttemptedRevision: revision, history };
  return [
    gitRepository(revision),
    kustomization('web', objects, { spec: { path: './apps/web' }, status }, ...rest),
    ...objects,
  ];
}

/** Runs commands on a dump of these objects. */
export function cliOn(items, top?: string) {
  const folder = repository({
    'dump.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  });
  const input = [path.join(folder, 'dump.json'), '--now', new Date(NOW).toISOString()];
  const text = (...args: string[]) =>
    runCli(...args, ...input, ...(top ? ['--checkout', top] : []));
  const json = async (...args: string[]) => {
    const { code, stdout, stderr } = await text(...args, '--json');
    if (!stdout) throw new Error(stderr);
    return { code, ...JSON.parse(stdout) };
  };
  const find = ({ releases }, ref: string) => releases.find(each => each.ref.includes(ref));
  return {
    text,
    json,
    change: async (ref = '/web') => find(await json('explain'), ref).diagnosis.change,
    suspects: async (ref = '/web') =>
      find(await json('explain'), ref).diagnosis.change.commits.map(({ sha }) => sha),
    where: async (revision: string, ref = '/web') => find(await json('where', revision), ref).state,
  };
}
