import { ConfigReader } from '@backstage/config';
import { GitHosts } from './GitHosts';

const hosts = new GitHosts(
  new ConfigReader({
    integrations: {
      github: [{ host: 'ghe.example.com', apiBaseUrl: 'https://ghe.example.com/api', token: 'a' }],
      gitlab: [{ host: 'lab.example.com', apiBaseUrl: 'https://lab.example.com/api', token: 'b' }],
      gitea: [{ host: 'tea.example.com', baseUrl: 'http://tea.example.net:3000' }],
      azure: [{ host: 'dev.azure.com', credentials: [{ personalAccessToken: 'c' }] }],
      bitbucketCloud: [{ username: 'portal', token: 'd' }],
    },
  }),
);

it.each([
  [
    'https://ghe.example.com/acme/fleet',
    'https://ghe.example.com/acme/fleet.git',
    'x-access-token:a',
  ],
  [
    'git@ghe.example.com:acme/fleet.git',
    'https://ghe.example.com/acme/fleet.git',
    'x-access-token:a',
  ],
  ['ssh://git@lab.example.com:2222/a/b/c', 'https://lab.example.com/a/b/c.git', 'oauth2:b'],
  [
    'http://me:secret@lab.example.com/a/b.git/?x=1#y',
    'https://lab.example.com/a/b.git',
    'oauth2:b',
  ],
  ['git@ssh.dev.azure.com:v3/acme/shop/fleet', 'https://dev.azure.com/acme/shop/_git/fleet', ':c'],
  [
    'https://bitbucket.org/acme/fleet',
    'https://bitbucket.org/acme/fleet.git',
    'x-bitbucket-api-token-auth:d',
  ],
  ['https://tea.example.com/acme/fleet', 'http://tea.example.net:3000/acme/fleet.git', ''],
])('takes %s for %s', async (given, url, credentials) => {
  const remote = hosts.remoteOf(given);
  expect(remote?.url).toBe(url);
  const header = (await remote?.authorization()) ?? '';
  expect(atob(header.replace('Basic ', ''))).toBe(credentials);
});

it.each([
  'https://github.com/acme/fleet',
  'https://gitlab.com/acme/fleet',
  'https://ghe.example.com.example.net/acme/fleet',
  'https://ghe.example.com@example.net/acme/fleet',
  'https://example.net\\@ghe.example.com/acme/fleet',
  'https://ghe.example.com:8443/acme/fleet',
  'https://ghe.example.com/',
  'https://ghe.example.com/acme/%2e%2e%2fadmin',
  'https://ghe.example.com/acme/fleet%0d%0aHost:%20example.net',
  'https://ghe.example.com/--upload-pack=id',
  '--upload-pack=id',
  'ext::sh -c id',
  'file:///srv/fleet',
  'file://ghe.example.com/srv/fleet',
  '/srv/fleet',
  '../fleet',
  'oci://ghe.example.com/acme/fleet',
  `https://ghe.example.com/${'a'.repeat(600)}`,
  '',
])('has no remote for %s', given => {
  expect(hosts.remoteOf(given)).toBeUndefined();
});
