import type { ScmIntegrationRegistry } from '@backstage/integration';
import { parseRevision } from '@gitops-health/plugin-gitops-common';

const SCP_STYLE = /^[\w.-]+@([\w.-]+):\/?(.+)$/;
const AZURE_SSH = /^(?:ssh:\/\/)?git@ssh\.dev\.azure\.com[:/]v3\/([^/]+\/[^/]+)\//;

/** The web address of a repository that is cloned over HTTP or SSH. */
function repositoryUrl(source: string): URL | undefined {
  try {
    const url = new URL(
      source.replace(AZURE_SSH, 'https://dev.azure.com/$1/_git/').replace(SCP_STYLE, 'ssh://$1/$2'),
    );
    const path = url.pathname.replace(/(\.git)?\/*$/, '');
    if (url.protocol === 'ssh:') return new URL(`https://${url.hostname}${path}`);
    return ['http:', 'https:'].includes(url.protocol) ? new URL(url.origin + path) : undefined;
  } catch {
    return undefined;
  }
}

function commitPath(type: string, repository: string, hash: string): string | undefined {
  switch (type) {
    case 'github':
    case 'gitea':
    case 'azure':
      return `${repository}/commit/${hash}`;
    case 'gitlab':
      return `${repository}/-/commit/${hash}`;
    case 'bitbucketCloud':
      return `${repository}/commits/${hash}`;
    case 'bitbucketServer':
      return repository.replace(
        /(?:\/scm)?\/([^/]+)\/([^/]+)$/,
        `/projects/$1/repos/$2/commits/${hash}`,
      );
    default:
      return undefined;
  }
}

/** The page of a revision's commit, where the portal has an integration for the source's host. */
export function commitUrl(
  integrations: Pick<ScmIntegrationRegistry, 'byUrl'>,
  source: string,
  revision: string,
): string | undefined {
  const { hash, isCommit } = parseRevision(revision);
  const repository = repositoryUrl(source);
  if (!hash || !isCommit || !repository) return undefined;
  const type = integrations.byUrl(repository)?.type;
  const path = type && commitPath(type, repository.pathname, hash);
  return path && repository.origin + path;
}
