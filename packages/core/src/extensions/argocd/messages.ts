import { messagePattern } from '../../extension';

const SOURCE = 'https://github.com/argoproj/argo-cd/blob/37ee0097cf851bc2dd7665fc081bbce61a7e836e';
const SYNC = `${SOURCE}/gitops-engine/pkg/sync/sync_context.go`;
const GENERATING = 'Failed to load target state: failed to generate manifest for source 1 of 1: ';

export const MESSAGES = {
  aboutDestination: messagePattern(
    /load live state|cluster (version|info)|synchronizing cache|error getting cluster/i,
    `${SOURCE}/controller/state.go#L828`,
    'Failed to load live state: failed to get cluster info for "https://10.0.0.1": error synchronizing cache state : Unauthorized',
    'Failed to load target state: failed to get cluster version for cluster "https://10.0.0.1": EOF',
  ),
  /** Go's network errors and the API server's, which Argo CD passes on. */
  noAnswer: messagePattern(
    /refused|timeout|deadline|no such host|unreachable|no route|x509|unauthorized|credentials|EOF|reset by peer|unable to handle/i,
    `${SOURCE}/gitops-engine/pkg/cache/cluster.go#L1137`,
    'failed to get server version: Get "https://10.0.0.1/version?timeout=32s": dial tcp 10.0.0.1:443: connect: connection refused',
    'failed to get server version: the server has asked for the client to provide credentials',
  ),
  aboutLiveState: messagePattern(
    /live state/,
    `${SOURCE}/controller/state.go#L981`,
    'Failed to compare desired state to live state: failed to calculate diff: error building typed value from config resource: .spec.replica: field not declared in schema',
  ),
  repoServerDown: messagePattern(
    /code = (Unavailable|DeadlineExceeded)|repo-server.*(refused|timeout)|:6379\b/,
    `${SOURCE}/controller/state.go#L421`,
    `${GENERATING}rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial tcp 10.96.0.7:8081: connect: connection refused"`,
    `${GENERATING}rpc error: code = Unknown desc = dial tcp 10.96.0.8:6379: i/o timeout`,
  ),
  fetching: messagePattern(
    /list refs|git fetch|ls-remote|failed to (fetch|get index|get repo)|helm pull|unable to resolve|failed to initialize repository/i,
    `${SOURCE}/util/git/client.go#L946`,
    `${GENERATING}rpc error: code = Unknown desc = failed to list refs: authentication required`,
    'repository not accessible: unable to ls-remote HEAD on repository: repository not found',
    "unable to resolve 'release-2' to a commit SHA",
    'failed to get index: 401 Unauthorized',
    'failed to initialize repository resources: rpc error: code = Internal desc = Failed to fetch default',
  ),
  /** Kustomize and Helm fetch too, while they render. */
  aboutRemote: messagePattern(
    /https?:\/\/|ssh:|authentication/i,
    `${SOURCE}/controller/state.go#L421`,
    `${GENERATING}rpc error: code = Unknown desc = ssh: handshake failed: knownhosts: key mismatch`,
    `${GENERATING}rpc error: code = Unknown desc = Get "https://charts.example.com/index.yaml": i/o timeout`,
  ),
  renderPreamble: messagePattern(
    /^.*?failed to generate manifest for source \d+ of \d+: |Manifest generation error \(cached\): /g,
    `${SOURCE}/reposerver/repository/repository.go#L1099`,
    `${GENERATING}rpc error: code = Unknown desc = deploy: app path does not exist`,
    'Manifest generation error (cached): apps/pricing: app path does not exist',
  ),
  pathMissing: messagePattern(
    /(\S+): app path does not exist/,
    `${SOURCE}/util/app/path/path.go#L31`,
    'apps/pricing: app path does not exist',
  ),
  projectMissing: messagePattern(
    /project .* does not exist/,
    `${SOURCE}/controller/appcontroller.go#L2976`,
    'Application referencing project shop which does not exist',
  ),
  repositoryNotAccessible: messagePattern(
    /repository not accessible/i,
    `${SOURCE}/util/argo/argo.go#L472`,
    'repository not accessible: authentication required',
  ),
  sharedWith: messagePattern(
    /is part of applications \S+ and (?:([^\s/]+)\/)?(\S+)$/,
    `${SOURCE}/controller/state.go#L862`,
    'Deployment/web is part of applications argocd/shop and team/shop-copy',
    'Deployment/web is part of applications shop and shop-copy',
  ),
  /** Older versions leave out "last". */
  willNotRetry: messagePattern(
    /^Failed (last )?sync attempt/,
    `${SOURCE}/controller/appcontroller.go#L2598`,
    'Failed last sync attempt to [78b3ba1]: one or more objects failed to apply',
    'Failed sync attempt to 78b3ba1: one or more objects failed to apply',
  ),
  blockedByWindow: messagePattern(
    /blocked by sync window/i,
    `${SOURCE}/controller/sync.go#L194`,
    'Sync operation blocked by sync window',
  ),
  terminated: messagePattern(/^Operation terminated/, `${SYNC}#L762`, 'Operation terminated'),
  terminationFailed: messagePattern(
    /^Operation termination had errors/,
    `${SYNC}#L764`,
    'Operation termination had errors',
  ),
  timedOut: messagePattern(
    /timeout/i,
    `${SOURCE}/controller/appcontroller.go#L1693`,
    'Operation terminated, triggered by controller sync timeout',
  ),
  /** The group leaves out how many others it waits for. */
  waiting: messagePattern(
    /^(waiting for .*?)(?: and \d+ more.*)?$/is,
    `${SYNC}#L485`,
    'waiting for completion of hook batch/Job/migrate',
    'waiting for healthy state of apps/Deployment/web and 2 more resources',
  ),
  waitingForObject: messagePattern(
    /waiting for (healthy state|completion|deletion) of (?:hook )?([\w.-]*)\/(\w+)\/(\S+)/,
    `${SYNC}#L485`,
    'waiting for healthy state of /Service/web and 2 more resources',
    'waiting for completion of hook batch/Job/migrate',
    'waiting for deletion of argoproj.io/Application/shop',
  ),
  waitingForConfirmation: messagePattern(
    /waiting for pruning confirmation/i,
    `${SYNC}#L479`,
    'waiting for pruning confirmation of /Namespace/shop',
  ),
};
