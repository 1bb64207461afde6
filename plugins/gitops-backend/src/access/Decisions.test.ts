import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { releaseReadPermission as read } from '@gitops-health/plugin-gitops-common';
import { Decisions } from './Decisions';

const REFS = Array.from({ length: 1000 }, (_, index) => `component:default/c${index}`);
const isOwned = (ref: string) => ref.endsWith('0');

function policy(decision: object, ownersOf = (_: string): string[] | undefined => undefined) {
  const permissions = mockServices.permissions.mock({
    authorizeConditional: async () => [decision as any],
    authorize: async requests =>
      requests.map(({ resourceRef }) => ({
        result: isOwned(resourceRef!) ? AuthorizeResult.ALLOW : AuthorizeResult.DENY,
      })),
  });
  const batches = () => permissions.authorize.mock.calls.map(([requests]) => requests.length);
  return {
    permissions,
    batches,
    decisions: new Decisions(permissions, mockCredentials.user(), ownersOf),
  };
}

const ownedBy = (claims: string[]) => ({ rule: 'IS_ENTITY_OWNER', params: { claims } });
const conditional = (conditions: object = ownedBy([])) => ({
  result: AuthorizeResult.CONDITIONAL,
  conditions,
});

describe('Decisions', () => {
  it.each([
    [AuthorizeResult.ALLOW, REFS],
    [AuthorizeResult.DENY, []],
  ])('asks about no entity after a plain %s', async (result, granted) => {
    const { decisions, batches } = policy({ result });
    expect(await decisions.filter(read, REFS)).toEqual(granted);
    expect(batches()).toEqual([]);
  });

  it('asks about each entity once, in batches of at most 400, also for requests side by side', async () => {
    const { decisions, batches, permissions } = policy(conditional());
    const answers = await Promise.all([decisions.filter(read, REFS), decisions.filter(read, REFS)]);
    await decisions.filter(read, REFS.slice(5, 50));
    expect(answers).toEqual([REFS.filter(isOwned), REFS.filter(isOwned)]);
    expect(permissions.authorizeConditional).toHaveBeenCalledTimes(1);
    expect(batches().reduce((sum, size) => sum + size)).toBe(1000);
    expect(Math.max(...batches())).toBeLessThanOrEqual(400);
  });

  it('keeps a batch under 100 kB for a user in many groups', async () => {
    const decision = conditional(ownedBy(REFS.slice(0, 100)));
    const { decisions, batches } = policy(decision);
    await decisions.filter(read, REFS);
    expect(Math.max(...batches()) * JSON.stringify(decision).length).toBeLessThan(100_000);
  });

  const teamA = ownedBy(['Group:default/a']);
  const ofKind = (kind: string) => ({ rule: 'IS_ENTITY_KIND', params: { kinds: [kind] } });
  const other = { rule: 'HAS_LABEL', params: { label: 'public' } };

  it.each([
    [teamA, 100],
    [{ allOf: [teamA, other] }, 100],
    [{ anyOf: [teamA, ownedBy(['group:default/c'])] }, 100],
    [{ anyOf: [teamA, other] }, 1000],
    [{ not: teamA }, 1000],
    [{ anyOf: [teamA, ofKind('Group')] }, 100],
    [{ anyOf: [teamA, ofKind('Component')] }, 1000],
  ])(
    'under %j asks about %i entities, and grants only what the policy does',
    async (rule, asked) => {
      const ofTeamA = REFS.slice(0, 100);
      const ownersOf = (ref: string) => [`group:default/${ofTeamA.includes(ref) ? 'a' : 'b'}`];
      const { decisions, batches } = policy(conditional(rule), ownersOf);
      expect(await decisions.filter(read, REFS)).toEqual(REFS.slice(0, asked).filter(isOwned));
      expect(batches().reduce((sum, size) => sum + size)).toBe(asked);
    },
  );

  it('grants nothing while the policy fails, and does not remember the failure', async () => {
    const { decisions, permissions } = policy(conditional());
    permissions.authorizeConditional.mockRejectedValueOnce(new Error('down'));
    await expect(decisions.filter(read, REFS)).rejects.toThrow('could not be checked');
    permissions.authorize.mockRejectedValueOnce(new Error('down'));
    await expect(decisions.filter(read, REFS)).rejects.toThrow('could not be checked');
    expect(await decisions.filter(read, REFS)).toEqual(REFS.filter(isOwned));
  });
});
