import { addCluster, newFleet } from '../__testUtils__/judge';
import {
  application,
  gitRepository,
  helmRecord,
  inWave,
  kustomization,
  notReady,
} from '../__testUtils__/releases';
import { deployment, pod, states } from '../__testUtils__/workloads';

const crashing = deployment('web', [pod('web-new-a', states.crashing())]);
const inSpoke = { spec: { destination: { name: 'spoke' } } };

async function fleetOf(hub, spoke: any[] = [], kubeconfigs: any = {}) {
  const fleet = newFleet();
  addCluster(fleet, 'hub', hub, { kubeconfig: kubeconfigs.hub });
  addCluster(fleet, 'spoke', spoke, { kubeconfig: kubeconfigs.spoke });
  await fleet.settle();
  return fleet;
}

const KNOWN = {
  hub: { context: 'admin@hub' },
  spoke: { context: 'my spoke', file: '/etc/spoke.yaml' },
};
const LOGS = 'kubectl -n shop logs web-new-a -c app --previous';
const copied = ({ command, commandCluster }: any) => [command, commandCluster];

describe('a command', () => {
  it('names the context of the object that it acts on, and not that of the release', async () => {
    const fleet = await fleetOf([application('web', crashing, inSpoke)], crashing, KNOWN);
    const ref = 'hub:Application/shop/web';
    expect(copied(fleet.report(ref)!.diagnosis)).toEqual([
      `${LOGS} --context 'my spoke' --kubeconfig /etc/spoke.yaml`,
      undefined,
    ]);
    expect(fleet.graph([ref]).teardownCommands[ref]).toBe(
      'kubectl -n shop delete application.argoproj.io web --context admin@hub',
    );
  });

  it('comes with its cluster where no context is known', async () => {
    const fleet = await fleetOf([application('web', crashing, inSpoke)], crashing);
    expect(copied(fleet.report('hub:Application/shop/web')!.diagnosis)).toEqual([LOGS, 'spoke']);
  });

  it('of argocd comes with the cluster of the Application, and takes no context', async () => {
    const fleet = await fleetOf([application('web', crashing, inSpoke)], [], KNOWN);
    expect(copied(fleet.report('hub:Application/shop/web')!.diagnosis)).toEqual([
      'argocd app sync web',
      'hub',
    ]);
  });

  it('for a destination that is not watched never gets the context of the hub', async () => {
    const remote = { spec: { kubeConfig: { secretRef: { name: 'edge' } } } };
    const refused = notReady(
      'ReconciliationFailed',
      'no matches for kind "Queue" in version "example.com/v1"',
    );
    const fleet = await fleetOf(
      [gitRepository(), kustomization('apps', [], remote, refused)],
      [],
      KNOWN,
    );
    const expected = [
      'kubectl api-resources --api-group=example.com',
      expect.stringContaining('edge'),
    ];
    expect(copied(fleet.report('hub:Kustomization/shop/apps')!.diagnosis)).toEqual(expected);
    expect(fleet.findings().map(copied)).toEqual([expected]);
  });

  it('uses the flag of its program', async () => {
    const children = [0, 1].map(wave => application(`wave${wave}`, [], inWave(wave)));
    const fleet = await fleetOf(
      [
        helmRecord('db', 1, 'deployed'),
        helmRecord('db', 2, 'pending-upgrade'),
        gitRepository(),
        kustomization('apps', [], { spec: { suspend: true } }),
        application('root', children),
        ...children,
      ],
      [],
      KNOWN,
    );
    expect(fleet.findings(['hub:Helm/shop/db'])[0].command).toBe(
      'helm rollback db 1 -n shop --kube-context admin@hub',
    );
    expect(fleet.report('hub:Kustomization/shop/apps')!.diagnosis!.command).toBe(
      'flux resume kustomization apps -n shop --context admin@hub',
    );
    expect(fleet.syncPlan('hub:Application/shop/root')!.command).toBe(
      'gitops sync Application/shop/root --context admin@hub',
    );
  });
});
