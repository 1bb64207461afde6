import { alarm } from '../history/__testUtils__/observations';
import { suspectOf } from './suspect';

function sources(owners: string[]): any {
  const commits = [{ sha: 'abcdef0123', subject: 'Release 2', author: 'Release bot' }];
  return {
    settings: { logs: { requireClusterConfirmation: true } },
    fleet: { reports: async () => [{}] },
    claims: { claimsOn: () => [], confirmationOf: () => ({ entities: [], owners }) },
    commits: { changes: async () => [{ commits }] },
  };
}

it.each([
  [['group:default/shop'], 'own', 'The suspect commit is abcdef0, "Release 2" by Release bot.'],
  [['group:default/other'], 'own', 'The suspect commit is abcdef0.'],
  [['group:default/shop'], 'shared', undefined],
])('where the cluster names %j and the cause is %s, says %j', async (owners, relation, text) => {
  expect(await suspectOf(sources(owners), alarm({ relation }) as any, 0)).toBe(text);
});
