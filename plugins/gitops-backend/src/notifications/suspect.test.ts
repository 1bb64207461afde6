import { alarm } from '../history/__testUtils__/observations';
import { suspectOf } from './suspect';

const commits = [{ sha: 'abcdef0123', subject: 'Release 2', author: 'Release bot' }];
const sources: any = {
  fleet: { reports: async () => [{}] },
  claims: { claimsOn: () => [] },
  commits: { changes: async () => [{ commits }] },
};

it.each([
  [{ relation: 'own' }, 'The suspect commit is abcdef0, "Release 2" by Release bot.'],
  [{ relation: 'own', isUnconfirmed: true }, undefined],
  [{ relation: 'shared' }, undefined],
])('for %j, says %j', async (fields, text) => {
  expect(await suspectOf(sources, alarm(fields) as any, 0)).toBe(text);
});
