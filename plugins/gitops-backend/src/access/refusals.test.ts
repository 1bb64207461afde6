import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { component, ID } from '../__testUtils__/company';
import { application, namespace, workload, type Raw } from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';
import { ClaimsIndex } from '../claims/ClaimsIndex';
import { Access } from './Access';

const WEB = 'eu:Application/argocd/web';
const WORKLOAD = 'eu:Deployment/shop/web';
const ENTITIES = 'gitops-health.dev/entities';
const OWNERS = 'gitops-health.dev/owners';
const WRITES_ON = {
  gitopsHealth: { writes: { enabled: true } },
  config: { permission: { enabled: true } },
};

function start({
  onRelease = {},
  onNamespace = {},
  onShop = {},
  labels = {},
  annotations = {},
  ...settings
}: Raw) {
  const web = workload('shop/web', { labels, annotations });
  const release = application('web', web, { annotations: onRelease });
  return servicesWith({
    clusters: {
      eu: [...web, release, namespace('argocd', onNamespace), namespace('shop', onShop)],
    },
    entities: [component('web', { 'argocd/app-name': 'web' })],
    ...WRITES_ON,
    ...settings,
  });
}

/** An Access whose policy grants all but the permissions in `denied`, which a test may change. */
function accessDenying(denied: string[], services: Awaited<ReturnType<typeof start>>) {
  const decide = async (requests: any[]) =>
    requests.map(({ permission }) => ({
      result: denied.includes(permission.name) ? AuthorizeResult.DENY : AuthorizeResult.ALLOW,
    })) as any;
  return new Access({
    ...services,
    auth: mockServices.auth(),
    httpAuth: mockServices.httpAuth(),
    userInfo: mockServices.userInfo(),
    permissions: { authorize: decide, authorizeConditional: decide },
  });
}

describe("the cluster's confirmation of a claim", () => {
  it.each<[Raw, logs: boolean, writes: boolean]>([
    [{}, false, false],
    [{ onRelease: { [ENTITIES]: 'component:default/web' } }, true, true],
    [{ onRelease: { [ENTITIES]: ':/, other, Component:Web' } }, true, true],
    [{ onRelease: { [ENTITIES]: 'component:other/web,resource:web,web-2' } }, false, false],
    [{ onRelease: { [OWNERS]: 'team-a' } }, true, true],
    [{ onRelease: { [OWNERS]: 'user:team-a,team-b' } }, false, false],
    [{ onNamespace: { [OWNERS]: 'group:default/team-a' } }, true, true],
    [{ labels: { [ID]: 'web' } }, false, false],
    [{ annotations: { [ENTITIES]: 'web' } }, true, false],
    [{ onShop: { [OWNERS]: 'team-a' } }, true, false],
    [{ onShop: { [OWNERS]: 'team-b' } }, false, false],
    [
      { gitopsHealth: { writes: { enabled: true }, logs: { requireClusterConfirmation: false } } },
      true,
      false,
    ],
  ])('with %j allows logs: %s, writes: %s', async (situation, logs, writes) => {
    const { viewer } = await start(situation);
    const refusals = [await viewer.logsRefusal(WEB, WORKLOAD), await viewer.operateRefusal(WEB)];
    const unconfirmed = expect.stringContaining('No annotation in the cluster confirms');
    expect(refusals).toEqual([logs, writes].map(allowed => (allowed ? undefined : unconfirmed)));
  });
});

describe('an entity that names the confirmed owner', () => {
  const owns = (group: string) => ({
    rule: 'IS_ENTITY_OWNER',
    params: { claims: [`group:default/${group}`] },
  });
  const labelled = { rule: 'HAS_LABEL', params: { label: 'maintained-by-b' } };

  // In each row the policy grants everything on the entity, whose owners are team-a and team-b.
  it.each<[conditions: Raw, member: string, allowed: boolean]>([
    [owns('team-a'), 'part-of-team-a', true],
    [{ allOf: [owns('team-a'), labelled] }, 'part-of-team-a', true],
    [{ anyOf: [owns('team-a'), labelled] }, 'team-a', true],
    [{ anyOf: [owns('team-c'), labelled] }, 'team-c', false],
    [owns('team-b'), 'team-b', false],
  ])(
    'under %j gives a member of %s events, logs and writes: %s',
    async (conditions, member, allowed) => {
      const entity = component('web', { 'argocd/app-name': 'web' });
      entity.relations!.push({ type: 'ownedBy', targetRef: 'group:default/team-b' });
      const answering = (answer: Raw) => async (requests: unknown[]) =>
        requests.map(() => answer) as any;
      const viewer = new Access({
        ...(await start({ onRelease: { [OWNERS]: 'team-a' }, entities: [entity] })),
        auth: mockServices.auth(),
        httpAuth: mockServices.httpAuth(),
        userInfo: mockServices.userInfo({ ownershipEntityRefs: [`group:default/${member}`] }),
        permissions: {
          authorize: answering({ result: AuthorizeResult.ALLOW }),
          authorizeConditional: answering({ result: AuthorizeResult.CONDITIONAL, conditions }),
        },
      }).viewer(mockCredentials.user());
      expect([
        await viewer.seesEvidenceOf(WEB, WORKLOAD),
        !(await viewer.logsRefusal(WEB, WORKLOAD)),
        !(await viewer.operateRefusal(WEB)),
      ]).toEqual([allowed, allowed, allowed]);
    },
  );
});

describe('writes', () => {
  const onRelease = { [ENTITIES]: 'web' };

  it.each([
    [{ gitopsHealth: {} }, 'gitopsHealth.writes.enabled'],
    [{ config: {} }, 'permission.enabled'],
  ])('are off with %j', async (settings, key) => {
    const { viewer } = await start({ onRelease, ...settings });
    await expect(viewer.requireOperate(WEB)).rejects.toThrow(key);
  });

  it('stop as soon as the permission is withdrawn, whatever is cached', async () => {
    const denied: string[] = [];
    const access = accessDenying(denied, await start({ onRelease }));
    expect(await access.viewer(mockCredentials.user()).obstacleToActions(WEB)).toBeUndefined();
    denied.push('gitops.release.operate');
    await expect(access.viewer(mockCredentials.user()).requireOperate(WEB)).rejects.toThrow(
      'You need the permission gitops.release.operate',
    );
  });
});

describe('reads', () => {
  it.each(['gitops.release.read', 'catalog.entity.read'])('need %s', async permission => {
    const viewer = accessDenying([permission], await start({})).viewer(mockCredentials.user());
    expect(await viewer.scopeOf(WEB)).toBeUndefined();
  });

  it('take no release for unclaimed before the catalog has been read', async () => {
    const services = await start({});
    const unread = { ...services, claims: new ClaimsIndex(services) };
    const onCall = accessDenying(['gitops.release.read'], unread).viewer(mockCredentials.user());
    await expect(onCall.scopeOf(WEB)).rejects.toMatchObject({ name: 'ServiceUnavailableError' });

    const admin = accessDenying([], unread).viewer(mockCredentials.user());
    expect(await admin.scopeOf(WEB)).toEqual({});
    expect(await admin.logsRefusal(WEB, WORKLOAD)).toContain('catalog has not been read');
    expect(await admin.operateRefusal(WEB)).toContain('catalog has not been read');
  });
});
