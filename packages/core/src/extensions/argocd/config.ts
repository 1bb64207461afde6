// The settings in argocd-cm that change what Argo CD does with an Application.
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import {
  Fields,
  lenientList,
  type GroupKind,
  type KindSpec,
  type ObjectRecord,
} from '../../extension';
import { matchesGlob } from './glob';

export interface ArgoCdConfig {
  /** The kinds that have a Lua health check, as patterns for `group/Kind`. */
  healthChecks: string[];
  /** Projects whose sync windows also apply to each project that their label selector matches. */
  globalProjects: { name: string; selector: Requirement[] }[];
}

interface Requirement {
  key: string;
  operator?: string;
  values: string[];
}

const MAX_PATTERN = 1000;
const HEALTH_CHECK = 'resource.customizations.health.';
export const APPLICATION_HEALTH_CHECK = `${HEALTH_CHECK}argoproj.io_Application`;

export const ARGOCD_CONFIG: KindSpec<ArgoCdConfig> = {
  group: '',
  kind: 'ConfigMap',
  plural: 'configmaps',
  namespaced: true,
  role: 'base',
  onlyName: 'argocd-cm',
  cost: 'It is not known whether waves of Applications wait for each other, and the sync windows of global projects are not seen.',
  trim(config) {
    const data = config.at('data');
    const oldBlock = parsed(data.document('resource.customizations'));
    return {
      healthChecks: [
        ...data
          .keys()
          .filter(key => key.startsWith(HEALTH_CHECK) && data.has(key))
          .map(key => key.slice(HEALTH_CHECK.length).replace('_', '/')),
        ...oldBlock
          .keys()
          .filter(key => key.length <= MAX_PATTERN && oldBlock.has(key, 'health.lua')),
      ].sort(),
      globalProjects: lenientList(parsed(data.document('globalProjects'))).map(entry => ({
        name: entry.string('projectName') ?? '',
        selector: requirements(entry.at('labelSelector')),
      })),
    };
  },
};

function parsed(yaml = ''): Fields {
  try {
    return new Fields(load(yaml, { schema: FAILSAFE_SCHEMA }));
  } catch {
    return new Fields(undefined);
  }
}

export function requirements(selector: Fields): Requirement[] {
  return [
    ...Object.entries(selector.labels(['matchLabels'])).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [value],
    })),
    ...lenientList(selector, 'matchExpressions').map(each => ({
      key: each.string('key') ?? '',
      operator: each.string('operator'),
      values: lenientList(each, 'values').map(value => value.string() ?? ''),
    })),
  ];
}

export function isSelected(selector: Requirement[], labels: ObjectRecord['labels']): boolean {
  const isMet = ({ key, operator, values }: Requirement): boolean => {
    const exists = Object.hasOwn(labels, key);
    const isIn = exists && values.includes(labels[key]);
    return (
      { In: isIn, NotIn: !isIn, Exists: exists, DoesNotExist: !exists }[operator ?? ''] === true
    );
  };
  return selector.every(isMet);
}

/** The names of the global projects that a project inherits from. */
export function globalProjectsOf(
  config: ArgoCdConfig | undefined,
  project: ObjectRecord,
): string[] {
  return (config?.globalProjects ?? [])
    .filter(
      ({ name, selector }) => name && name !== project.name && isSelected(selector, project.labels),
    )
    .map(({ name }) => name);
}

export function hasHealthCheck(config: ArgoCdConfig, { group, kind }: GroupKind): boolean {
  return config.healthChecks.some(pattern => matchesGlob(pattern, `${group}/${kind}`));
}
