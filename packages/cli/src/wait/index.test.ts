import { Command } from 'commander';
import { registerWait } from './index';

const REF = 'Helm/shop/web';
const PORTAL = '--portal=http://127.0.0.1:7007';

it.each([
  [[REF], /Say what to wait for/],
  [[REF, '--current', '--image=web:2'], /only one of/],
  [[REF, '--revision='], /variable unset/],
  [[REF, '--image=web:'], /variable unset/],
  [[REF, '--revision=no-such-branch'], /branch name alone/],
  [[REF, '--current', '--timeout=5'], /such as 90s/],
  [[REF, '--current', '--checkout=/no/such/folder'], /no such folder/],
  [[REF, '--current', 'stray'], /Put a command after --/],
  [[REF, '--current', '--environment=prod'], /requires --portal/],
  [['Deployment/shop/web', '--current'], /is not a release/],
  [['Helm/web', '--current'], /is not a release/],
  [[REF, '--current', PORTAL, '--token=t'], /give a catalog entity/],
  [['shop', '--current', PORTAL, '--token='], /needs a token/],
  [['shop', '--current', PORTAL, '--token=t', '--context=prod'], /Use --cluster/],
  [['shop', '--current', PORTAL, '--token=t', '--as=ci'], /--as cannot be used with --portal/],
  [['shop', '--current', PORTAL, '--token=t', '--release=web'], /is not a release/],
  [['shop', '--current', '--portal=backstage', '--token=t'], /URL of the Backstage backend/],
])('wait %j is refused', async (args, message) => {
  const program = new Command()
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  registerWait(program);
  await expect(program.parseAsync(['wait', ...args], { from: 'user' })).rejects.toThrow(message);
});
