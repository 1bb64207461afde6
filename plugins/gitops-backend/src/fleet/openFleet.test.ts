import { ConfigReader } from '@backstage/config';
import { readSettings } from '../config/readSettings';
import { openFleet } from './openFleet';

it.each([
  [{ group: 'a.io', kind: 'A', type: 'B', status: 'maybe' }, 'gitopsHealth.conditions: [0].status'],
  [
    { group: 'apps', kind: 'Deployment', type: 'B', status: false },
    'B of apps/Deployment cannot be used',
  ],
])('gives the configured conditions to the fleet, which refuses %j', async (row, message) => {
  const settings = readSettings(new ConfigReader({ gitopsHealth: { conditions: [row] } }));
  await expect(openFleet(settings, [])).rejects.toThrow(message);
});
