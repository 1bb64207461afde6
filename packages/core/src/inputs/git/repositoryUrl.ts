const SCP_LIKE = /^(?:[^@/]+@)?([\w.-]+):(?!\/\/)\/?(.+)$/;

/** The web address of a repository, from any of its clone URLs. Undefined for a local path. @public */
export function repositoryPage(cloneUrl: string | undefined): string | undefined {
  const text = (cloneUrl ?? '').replace(SCP_LIKE, 'ssh://$1/$2');
  if (!/^(https?|ssh|git):\/\//.test(text) || !URL.canParse(text)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(text);
  const path = pathname.replace(/(\.git)?\/?$/, '');
  if (hostname === 'ssh.dev.azure.com')
    return `https://dev.azure.com${path.replace(/^\/v3(.*)\//, '$1/_git/')}`;
  return protocol.startsWith('http') ? `${protocol}//${host}${path}` : `https://${hostname}${path}`;
}

export function isSameRepositoryUrl(a: string | undefined, b: string | undefined): boolean {
  const [first, second] = [a, b].map(url =>
    repositoryPage(url)
      ?.replace(/^\w+:\/\/([^/:]+)(:\d+)?/, '$1')
      .toLowerCase(),
  );
  return first !== undefined && first === second;
}

export function commitUrl(cloneUrl: string | undefined, sha: string): string | undefined {
  const page = repositoryPage(cloneUrl);
  return page && `${page}/${page.includes('//bitbucket.org/') ? 'commits' : 'commit'}/${sha}`;
}

/** What each host writes into the message of a merge or a squashed commit, and its path for that. */
const PULL_REQUESTS: [RegExp, string][] = [
  [/^See merge request \S*!(\d+)$/m, '-/merge_requests'],
  [/^Reviewed-on: \S+\/pulls\/(\d+)$/m, 'pulls'],
  [/^Merge pull request '.*' \(#(\d+)\) from /, 'pulls'],
  [/^.*\(pull request #(\d+)\)/, 'pull-requests'],
  [/^Merged PR (\d+):/, 'pullrequest'],
  [/^Merge pull request #(\d+) /, 'pull'],
  [/^.*\(#(\d+)\)(?:\n|$)/, 'pull'],
];

export function pullRequestUrl(cloneUrl: string | undefined, message: string): string | undefined {
  const page = repositoryPage(cloneUrl);
  const [pattern, path] = PULL_REQUESTS.find(([each]) => each.test(message)) ?? [];
  return page && pattern && `${page}/${path}/${pattern.exec(message)?.[1]}`;
}
