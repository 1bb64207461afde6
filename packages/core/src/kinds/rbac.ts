// Who may write to a custom kind is evidence of who its controller is. Nothing else of RBAC is kept.
import { internValue } from '../store/intern';
import type { KindSpec } from '../store/KindSpec';
import { isCustomGroup, objectKey } from '../store/record';
import { unique } from '../util/collections';

const GROUP = 'rbac.authorization.k8s.io';
const WRITING = ['update', 'patch', '*'];

export interface RoleData {
  /** Each as `group/plural`, where the plural may be `*`. */
  writes: string[];
}

export interface BindingData {
  role: { kind: string; name: string };
  accounts: { namespace?: string; name: string }[];
}

export function writersKey(cluster: string, group: string, plural: string): string {
  return `writers:${cluster}/${group}/${plural}`;
}

export function bindingsKey(roleKey: string): string {
  return `bindings:${roleKey}`;
}

function rbacKind(kind: string): Omit<KindSpec<never>, 'trim'> {
  return {
    group: GROUP,
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: !kind.startsWith('Cluster'),
    role: 'base',
    cost: 'There is less evidence of which release brings a custom resource’s controller.',
  };
}

function roleKind(kind: string): KindSpec<RoleData> {
  return {
    ...rbacKind(kind),
    trim(role) {
      const writes = role
        .list('rules')
        .filter(rule => rule.words('verbs').some(verb => WRITING.includes(verb)))
        .flatMap(rule =>
          rule
            .words('apiGroups')
            .filter(isCustomGroup)
            .flatMap(group =>
              rule.words('resources').map(name => `${group}/${name.split('/')[0]}`),
            ),
        );
      return internValue({ writes: unique(writes) });
    },
    indexKeys: ({ cluster, data }) =>
      data.writes.map(resource =>
        writersKey(cluster, ...(resource.split('/') as [string, string])),
      ),
  };
}

function bindingKind(kind: string): KindSpec<BindingData> {
  return {
    ...rbacKind(kind),
    trim: binding => ({
      role: {
        kind: binding.word('roleRef', 'kind') ?? '',
        name: binding.word('roleRef', 'name') ?? '',
      },
      accounts: binding
        .list('subjects')
        .filter(subject => subject.string('kind') === 'ServiceAccount')
        .map(subject => ({
          namespace: subject.word('namespace'),
          name: subject.word('name') ?? '',
        })),
    }),
    indexKeys({ cluster, namespace, data: { role } }) {
      const home = role.kind === 'Role' ? namespace : '';
      return [bindingsKey(objectKey({ cluster, group: GROUP, namespace: home, ...role }))];
    },
  };
}

export const RBAC_KINDS: readonly KindSpec[] = [
  roleKind('ClusterRole'),
  roleKind('Role'),
  bindingKind('ClusterRoleBinding'),
  bindingKind('RoleBinding'),
];
