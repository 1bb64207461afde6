import { component, ID } from '../__testUtils__/company';
import { gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { startReplica } from './__testUtils__/replica';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

const WHOLE = { 'gitops-health.dev/releases': 'Kustomization/flux-system/apps' };
const CAUSE = expect.stringContaining('keeps crashing');
const NO_CAUSE = expect.stringMatching(/^The cause is left out/);

/** What each team is told of a crash in team-a's release, which team-b has claimed too. */
async function told(claim: object, enabled = true) {
  const web = (crashes: boolean) =>
    workload('shop/web', {
      crashes,
      annotations: { 'gitops-health.dev/owners': 'team-a' },
      labels: { [ID]: 'web' },
    });
  const replica = await startReplica(await createDatabase(), {
    objects: [gitRepository(), kustomization('apps', web(false)), ...web(false)],
    entities: [
      component('shop', WHOLE, { owner: 'team-a' }),
      component('other', claim, { owner: 'team-b' }),
    ],
    permission: { enabled },
  });
  await replica.change(web(true));
  await replica.notices();
  return Object.fromEntries(
    replica.sent.map(({ recipients, payload }) => [
      recipients.entityRef.split('/')[1],
      payload.description,
    ]),
  );
}

describe('a claim that the cluster does not confirm', () => {
  it.each([
    ['the release', WHOLE],
    ['the workload', { [ID]: 'web' }],
  ])('on %s gets no cause, and the owner is still told', async (_, claim) => {
    expect(await told(claim)).toEqual({ 'team-a': CAUSE, 'team-b': NO_CAUSE });
  });

  it('gets the cause where everybody may read everything', async () => {
    expect(await told({ [ID]: 'web' }, false)).toEqual({ 'team-a': CAUSE, 'team-b': CAUSE });
  });
});
