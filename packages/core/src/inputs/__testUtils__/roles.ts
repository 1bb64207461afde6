// Makes the files of deploy/rbac from the table of kinds. rbac.test.ts holds the two in step.
import { KINDS, REGISTRY } from '../../__testUtils__/judge';
import { formatRule } from '../../store/rbac';

type Kind = { group: string; plural: string; onlyName?: string };

const ACCOUNT = { name: 'gitops-health', namespace: 'backstage' };
const GATE = { name: 'gitops-gate' };
const READ = ['list', 'watch'];

const base = KINDS.filter(kind => kind.role === 'base');
const helmRecords = KINDS.filter(kind => kind.role === 'helm-records');
const operated = KINDS.filter(
  ({ group, kind }) =>
    (group.endsWith('.toolkit.fluxcd.io') && kind !== 'ExternalArtifact') ||
    REGISTRY.kinds.isRelease({ group, kind }),
);
// A sync is checked against the windows of its project and the global ones, as they are at that moment.
const projects = KINDS.filter(
  ({ kind, onlyName }) => kind === 'AppProject' || onlyName === 'argocd-cm',
);
const logs = rules([{ group: '', plural: 'pods/log' }], ['get']);

function rules(kinds: readonly Kind[], verbs: string[]) {
  const groups = Map.groupBy(kinds, ({ group, onlyName = '' }) => `${group} ${onlyName}`);
  return [...groups.keys()].sort().map(key => {
    const members = groups.get(key)!;
    const resources = members.map(kind => kind.plural).sort();
    const rule = formatRule({ ...members[0], resources, verbs });
    const asBlock = `resources:\n${resources.map(name => `    - ${name}`).join('\n')}`;
    return resources.length > 3 ? rule.replace(/resources: .*/, asBlock) : rule;
  });
}

function account({ name, namespace }: { name: string; namespace?: string }) {
  const home = namespace ? `\n  namespace: ${namespace}` : '';
  return `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}${home}\n`;
}

function grant(
  kind: 'ClusterRole' | 'Role',
  name: string,
  granted: string[],
  subject: { name: string; namespace?: string } = ACCOUNT,
) {
  return `apiVersion: rbac.authorization.k8s.io/v1
kind: ${kind}
metadata:
  name: ${name}
rules:
${granted.join('\n').replace(/^/gm, '  ')}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ${kind}Binding
metadata:
  name: ${name}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ${kind}
  name: ${name}
subjects:
  - kind: ServiceAccount
    name: ${subject.name}${subject.namespace ? `\n    namespace: ${subject.namespace}` : ''}
`;
}

function file(comment: string[], ...documents: string[]) {
  return `${comment.map(line => `# ${line}\n`).join('')}${documents.join('---\n')}`;
}

const ALL_SECRETS = 'RBAC cannot select by label, so this lets the account list EVERY Secret';

export const ROLE_FILES: Record<string, string> = {
  'base.yaml': file(
    [
      'All that the portal needs to judge releases. It grants no Secret, no log and no write.',
      'The namespace "backstage" must exist. For another, replace it in each of these files.',
    ],
    account(ACCOUNT),
    grant('ClusterRole', 'gitops-health', rules(base, READ)),
  ),
  'logs.yaml': file(
    ["Adds the last lines of a failing container's log to its diagnosis."],
    grant('ClusterRole', 'gitops-health-logs', logs),
  ),
  'helm-records.yaml': file(
    [
      "Adds Helm's records, for `helmRecords: true`: hooks, pending states and history.",
      `${ALL_SECRETS} in the cluster.`,
      'Prefer helm-records-namespace.yaml.',
    ],
    grant('ClusterRole', 'gitops-health-helm-records', rules(helmRecords, READ)),
  ),
  'helm-records-namespace.yaml': file(
    [
      "Adds Helm's records in one namespace, for `helmRecords: [NAMESPACE]`. Apply it with -n NAMESPACE.",
      `${ALL_SECRETS} there.`,
    ],
    grant('Role', 'gitops-health-helm-records', rules(helmRecords, READ)),
  ),
  'custom-kinds.yaml': file(
    [
      'Adds custom resources that your releases apply, which are otherwise "not checked".',
      'These rules are examples. "gitops doctor" prints the ones that your cluster needs.',
    ],
    grant(
      'ClusterRole',
      'gitops-health-custom-kinds',
      rules(
        [
          { group: 'gateway.networking.k8s.io', plural: 'gateways' },
          { group: 'gateway.networking.k8s.io', plural: 'httproutes' },
          { group: 'keda.sh', plural: 'scaledobjects' },
          { group: 'monitoring.coreos.com', plural: 'prometheuses' },
          { group: 'monitoring.coreos.com', plural: 'servicemonitors' },
        ],
        READ,
      ),
    ),
  ),
  'writes.yaml': file(
    [
      'Adds the actions: reconcile, retry, suspend, resume, sync and terminate.',
      'Whoever may patch a release may change what it deploys, so consider an account of its own',
      'for this role, named in `writeCredential`.',
    ],
    grant('ClusterRole', 'gitops-health-writes', [
      ...rules(operated, ['get', 'patch']),
      ...rules(projects, ['get']),
    ]),
  ),
  'gate.yaml': file(
    [
      'For "gitops wait" in a pipeline. Apply it with -n NAMESPACE, in the namespace of the release',
      'and in those of its source and its workloads.',
    ],
    account(GATE),
    grant(
      'Role',
      'gitops-gate',
      [
        ...rules(
          base.filter(kind => kind.namespaced && kind.group !== 'rbac.authorization.k8s.io'),
          READ,
        ),
        ...logs,
      ],
      GATE,
    ),
  ),
  'gate-helm-records.yaml': file(
    [
      'Adds to gate.yaml what a plain Helm release needs. Apply it with -n NAMESPACE.',
      `${ALL_SECRETS} there, as Helm itself can.`,
    ],
    grant('Role', 'gitops-gate-helm-records', rules(helmRecords, READ), GATE),
  ),
};
