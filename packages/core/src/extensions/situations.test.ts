// Everyday states of the three tools, each with the whole verdict that it must get.
import { judge } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import {
  clusterObject,
  condition,
  deployment,
  FAILED_JOB,
  job,
  merge,
  object,
  pod,
  states,
} from '../__testUtils__/workloads';

const { application, dependsOn, fluxCondition, fluxStatus, gitRepository, helmRecord } = releases;
const { helmRelease, kustomization, NEW, notReady, OLD, OUT_OF_SYNC, resource, syncing, WAITING } =
  releases;

const verdict = async (name, objects) => (await judge(objects.flat())).verdict(name);
const crashing = deployment('web', [pod('web-new-a', states.crashing())]);
const SUSPENDED = { spec: { suspend: true } };
const deleted = (since, ...finalizers) => ({
  metadata: { deletionTimestamp: ago(since), finalizers },
});
const running = (message, since) =>
  fluxStatus(
    fluxCondition('Ready', 'Unknown', 'Progressing', message, since),
    fluxCondition('Reconciling', 'True', 'Progressing', message, since),
  );

describe('a Kustomization', () => {
  const apps = (objects, ...rest) => [
    gitRepository(),
    kustomization('apps', objects, ...rest),
    ...objects,
  ];
  const refused = error =>
    apps(
      [],
      notReady('ReconciliationFailed', `Deployment/shop/web dry-run failed (Forbidden): ${error}`),
    );
  const leaving = clusterObject(
    'v1',
    'Namespace',
    'old',
    merge(deleted('1h'), {
      status: {
        conditions: [
          condition('NamespaceContentRemaining', 'True', '', 'databases has 1 instance'),
        ],
      },
    }),
  );
  const chart = helmRelease('web', [], notReady('InstallFailed', 'template: web/a.yaml: nil'));

  it.each([
    ['in a routine run', apps([], running('Reconciliation in progress', '2s')), 'healthy'],
    [
      'in one run for hours',
      apps([], running('Building manifests', '5h')),
      'outdated ReconcileUnanswered Kustomization/apps',
    ],
    [
      'whose finished Job was cleaned up',
      [gitRepository(), kustomization('apps', job('once', []))],
      'healthy',
    ],
    [
      'suspended over crashing Pods',
      apps(crashing, SUSPENDED),
      'failing CrashLoopBackOff Pod/web-new-a',
    ],
    [
      'whose source is suspended',
      [gitRepository(OLD, SUSPENDED), kustomization('apps')],
      'suspended Suspended GitRepository/fleet',
    ],
    [
      'whose check was cancelled for a new commit',
      [
        gitRepository(NEW),
        kustomization('apps', [], notReady('HealthCheckCanceled', 'new revision', '1s')),
      ],
      'progressing Applying Kustomization/apps',
    ],
    [
      'that a policy denies',
      refused('admission webhook "policy" denied the request: no latest tag'),
      'failing AdmissionDenied Kustomization/apps',
    ],
    [
      'whose account lacks a right',
      refused('User "tenant" cannot patch resource "deployments"'),
      'failing ApplyForbidden Kustomization/apps',
    ],
    [
      'that cannot prune',
      apps([], notReady('PruneFailed', 'delete failed')),
      'failing PruneFailed Kustomization/apps',
    ],
    ['whose Namespace does not go', apps([leaving]), 'failing StuckFinalizer Namespace/old'],
    [
      'that does not wait for its broken chart',
      [...apps([chart[0]]), ...chart.slice(1)],
      'healthy',
    ],
    [
      'that waits for its broken chart',
      [
        ...apps(
          [chart[0]],
          { spec: { wait: true } },
          notReady(
            'HealthCheckFailed',
            "timeout waiting for: [HelmRelease/shop/web status: 'InProgress']",
          ),
        ),
        ...chart.slice(1),
      ],
      'blocked RenderFailed HelmRelease/web',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict('Kustomization/apps', objects)).toBe(expected);
  });
});

describe('a HelmRelease', () => {
  const web = (...rest) => helmRelease('web', [], ...rest);
  const testFailed = fluxCondition(
    'TestSuccess',
    'False',
    'TestFailed',
    'Helm test failed: pod web-test failed',
  );

  it.each([
    [
      'whose tests fail',
      web(fluxStatus({ ...testFailed, type: 'Ready' }, testFailed)),
      'failing TestFailed HelmRelease/web',
    ],
    [
      'that ignores its tests',
      web(fluxStatus(fluxCondition('Ready', 'True'), testFailed)),
      'healthy',
    ],
    [
      'that lacks its values',
      web(
        notReady(
          'ValuesError',
          "could not resolve Secret chart values reference 'shop/values' with key 'values.yaml': secrets \"values\" not found",
        ),
      ),
      'failing SecretMissing Secret/values',
    ],
    [
      'that lacks its values, before Flux 2.2',
      web(notReady('InitFailed', "could not find ConfigMap 'shop/values'")),
      'failing ConfigMapMissing ConfigMap/values',
    ],
    [
      'whose uninstall fails',
      web(deleted('1m', 'finalizers.fluxcd.io'), notReady('UninstallFailed', 'hook failed')),
      'failing UninstallFailed HelmRelease/web',
    ],
    [
      'with an old word on a dependency that is well',
      [...web(dependsOn('db'), WAITING), ...helmRelease('db')],
      'healthy',
    ],
    [
      'that upgrades while a new Pod crashes',
      [...helmRelease('web', crashing, running("Running 'upgrade' action", '1m')), ...crashing],
      'failing CrashLoopBackOff Pod/web-new-a',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict('HelmRelease/web', objects)).toBe(expected);
  });
});

describe('an Application', () => {
  const web = (...rest) => [application('web', [], ...rest)];
  const says = (type, message) => ({
    status: { conditions: [{ type, message, lastTransitionTime: ago('1h') }] },
  });
  const ended = (phase, message, revision = 'b') => ({
    status: {
      operationState: {
        phase,
        message,
        finishedAt: ago('1h'),
        syncResult: { revision: revision.repeat(40) },
      },
    },
  });
  const settings = object('v1', 'ConfigMap', 'settings');
  const drifted = {
    status: {
      sync: { status: 'OutOfSync' },
      resources: [resource(settings, { status: 'OutOfSync' })],
    },
  };
  const selfHealing = { spec: { syncPolicy: { automated: { selfHeal: true } } } };
  const failedHook = job('migrate', [pod('migrate-a', states.exited(1))], FAILED_JOB);

  it.each([
    ['with orphans in its namespace', web(says('OrphanedResourceWarning', '3 orphans')), 'healthy'],
    [
      'whose project is gone',
      web(says('InvalidSpecError', 'Application referencing project default which does not exist')),
      'failing ProjectMissing AppProject/default',
    ],
    [
      'that would be emptied',
      web(
        OUT_OF_SYNC,
        says('SyncError', 'Skipping sync attempt: auto-sync will wipe out all resources'),
      ),
      'outdated AutoSyncRefused Application/web',
    ],
    [
      'with a fix after a failed sync',
      web(OUT_OF_SYNC, ended('Failed', 'no', 'c')),
      'progressing Syncing Application/web',
    ],
    ['Synced again by a revert', web(ended('Failed', 'no')), 'healthy'],
    [
      'with the failed hook Job of an old sync',
      [...web(ended('Succeeded', '', 'a')), ...failedHook],
      'healthy',
    ],
    [
      'changed by hand, without selfHeal',
      web(drifted, ended('Succeeded', '', 'a')),
      'outdated Drifted Application/web',
    ],
    [
      'changed by hand, with selfHeal',
      web(drifted, selfHealing, ended('Succeeded', '', 'a')),
      'progressing Syncing Application/web',
    ],
    [
      'whose sync is being terminated',
      web(merge(syncing('', [], '1m'), { status: { operationState: { phase: 'Terminating' } } })),
      'progressing Syncing Application/web',
    ],
    [
      'whose termination hangs',
      web(merge(syncing('', [], '3h'), { status: { operationState: { phase: 'Terminating' } } })),
      'failing SyncStuck Application/web',
    ],
    [
      'that has just been deleted',
      web(deleted('10s', 'resources-finalizer.argocd.argoproj.io')),
      'progressing Deleting Application/web',
    ],
    [
      'whose branch is gone',
      web(
        { status: { sync: { status: 'Unknown' } } },
        says(
          'ComparisonError',
          "failed to generate manifest for source 1 of 1: unable to resolve 'feature' to a commit SHA",
        ),
      ),
      'failing RenderFailed Application/web',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict('Application/web', objects)).toBe(expected);
  });
});

describe('a plain Helm release', () => {
  const test = { kind: 'Pod', name: 'web-test', events: ['test'], last_run: { phase: 'Failed' } };
  const failed = description => helmRecord('web', 2, 'failed', [], { info: { description } });

  it.each([
    [
      'with a failed test Pod left behind',
      [helmRecord('web', 1, 'deployed', [], { hooks: [test] }), pod('web-test', states.exited(1))],
      'healthy',
    ],
    [
      'whose Deployment was deleted',
      [helmRecord('web', 1, 'deployed', deployment('web'))],
      'failing ObjectMissing Deployment/web',
    ],
    [
      'that was interrupted',
      [failed('Upgrade "web" failed: context canceled')],
      'failing Interrupted Helm/web',
    ],
    [
      'that changes a selector',
      [
        failed(
          'Upgrade "web" failed: cannot patch "web" with kind Deployment: Deployment.apps "web" is invalid: spec.selector: Invalid value: field is immutable',
        ),
      ],
      'failing ImmutableField Helm/web',
    ],
    [
      'whose first install was killed',
      [helmRecord('web', 1, 'pending-install')],
      'failing StuckPending Helm/web',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict('Helm/web', objects)).toBe(expected);
  });
});
