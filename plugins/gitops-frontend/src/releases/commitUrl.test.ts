import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { commitUrl } from './commitUrl';

const HASH = 'c'.repeat(40);
const integrations = ScmIntegrations.fromConfig(
  new ConfigReader({ integrations: { bitbucketServer: [{ host: 'stash.test' }] } }),
);

it.each([
  ['https://github.com/acme/fleet.git', 'https://github.com/acme/fleet/commit/'],
  ['git@github.com:acme/fleet.git', 'https://github.com/acme/fleet/commit/'],
  ['ssh://git@gitlab.com:22/acme/ops/fleet/', 'https://gitlab.com/acme/ops/fleet/-/commit/'],
  ['https://bot@bitbucket.org/acme/fleet', 'https://bitbucket.org/acme/fleet/commits/'],
  ['https://stash.test/scm/ops/fleet.git', 'https://stash.test/projects/ops/repos/fleet/commits/'],
  [
    'https://dev.azure.com/acme/ops/_git/fleet',
    'https://dev.azure.com/acme/ops/_git/fleet/commit/',
  ],
  ['git@ssh.dev.azure.com:v3/acme/ops/fleet', 'https://dev.azure.com/acme/ops/_git/fleet/commit/'],
])('links a commit of %s', (source, prefix) => {
  expect(commitUrl(integrations, source, `main@sha1:${HASH}`)).toBe(prefix + HASH);
});

it.each([
  ['https://git.unknown.test/acme/fleet', HASH],
  ['oci://github.com/acme/fleet', HASH],
  ['not a url', HASH],
  ['https://github.com/acme/fleet', '1.4.0'],
  ['https://github.com/acme/fleet', `latest@sha256:${'c'.repeat(64)}`],
])('links nothing for %s at %s', (source, revision) => {
  expect(commitUrl(integrations, source, revision)).toBeUndefined();
});
