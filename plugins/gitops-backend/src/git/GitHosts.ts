import type { Config } from '@backstage/config';
import {
  DefaultAzureDevOpsCredentialsProvider,
  DefaultGithubCredentialsProvider,
  getBitbucketCloudRequestOptions,
  getBitbucketServerRequestOptions,
  ScmIntegrations,
} from '@backstage/integration';
import { repositoryPage } from '@gitops-health/core';

/** A repository on a host that the portal may contact. */
export interface Remote {
  url: string;
  /** The value of the Authorization header. */
  authorization(): Promise<string | undefined>;
}

interface Host {
  host: string;
  baseUrl?: string;
  authorization(page: string): Promise<string | undefined> | string | undefined;
}

const PATH = /^(\/[\w~](?:[\w.~+-]|%20)*)+$/;
const MAX_URL_LENGTH = 500;

/** The Git hosts that are written in `integrations`, and their credentials. */
export class GitHosts {
  private readonly hosts: Host[];

  constructor(config: Config) {
    const all = ScmIntegrations.fromConfig(config);
    const github = DefaultGithubCredentialsProvider.fromIntegrations(all);
    const azure = DefaultAzureDevOpsCredentialsProvider.fromIntegrations(all);
    const byType: Record<string, Host[]> = {
      github: all.github.list().map(({ config: { host } }) => ({
        host,
        authorization: async url =>
          basic('x-access-token', (await github.getCredentials({ url })).token),
      })),
      gitlab: all.gitlab.list().map(({ config: { host, baseUrl, token } }) => ({
        host,
        baseUrl,
        authorization: () => basic('oauth2', token),
      })),
      gitea: all.gitea.list().map(({ config: { host, baseUrl, username, password } }) => ({
        host,
        baseUrl,
        authorization: () => basic(username ?? 'oauth2', password),
      })),
      azure: all.azure.list().map(({ config: { host } }) => ({
        host,
        authorization: async url => (await azure.getCredentials({ url }))?.headers.Authorization,
      })),
      bitbucketServer: all.bitbucketServer.list().map(({ config: own }) => ({
        host: own.host,
        authorization: () => getBitbucketServerRequestOptions(own).headers.Authorization,
      })),
      bitbucketCloud: all.bitbucketCloud.list().map(({ config: own }) => ({
        host: own.host,
        async authorization(): Promise<string | undefined> {
          const header = (await getBitbucketCloudRequestOptions(own)).headers.Authorization;
          // Git takes a token as a password, under a fixed name for each kind of token.
          if (header?.startsWith('Bearer ')) return basic('x-token-auth', header.slice(7));
          return own.token ? basic('x-bitbucket-api-token-auth', own.token) : header;
        },
      })),
    };
    // Backstage appends the public host of each type, where nobody has asked for it.
    this.hosts = Object.entries(byType).flatMap(([type, hosts]) =>
      hosts.slice(0, config.getOptionalConfigArray(`integrations.${type}`)?.length ?? 0),
    );
  }

  /** Only the path is taken from the cluster's URL. The protocol, host and port are the integration's. */
  remoteOf(cloneUrl = ''): Remote | undefined {
    const page = cloneUrl.length <= MAX_URL_LENGTH ? repositoryPage(cloneUrl) : undefined;
    if (!page || !URL.canParse(page)) return undefined;
    const { host, pathname } = new URL(page);
    const found = this.hosts.find(each => each.host === host);
    if (!found || !PATH.test(pathname)) return undefined;
    const { origin } = new URL(found.baseUrl ?? `https://${host}`);
    return {
      // GitLab redirects a URL without the suffix, and Azure DevOps refuses one with it.
      url: `${origin}${pathname}${pathname.includes('/_git/') ? '' : '.git'}`,
      authorization: async () => found.authorization(page),
    };
  }
}

function basic(user: string, password: string | undefined): string | undefined {
  return password && `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}
