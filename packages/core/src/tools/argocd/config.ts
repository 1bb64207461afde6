// The settings in argocd-cm that change what Argo CD does with an Application.
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Fields } from '../../store/Fields';
import type { KindSpec } from '../../store/KindSpec';
import type { GroupKind } from '../../store/record';
import { matchesGlob } from './glob';

export interface ArgoCdConfig {
  /** The kinds that have a Lua health check, as patterns for `group/Kind`. */
  healthChecks: string[];
}

const HEALTH_CHECK = 'resource.customizations.health.';

export const ARGOCD_CONFIG: KindSpec<ArgoCdConfig> = {
  group: '',
  kind: 'ConfigMap',
  plural: 'configmaps',
  namespaced: true,
  role: 'base',
  onlyName: 'argocd-cm',
  cost: 'It is not known whether waves of Applications wait for each other.',
  trim(config) {
    const data = config.at('data');
    const oldBlock = parsed(data.document('resource.customizations'));
    return {
      healthChecks: [
        ...data
          .keys()
          .filter(key => key.startsWith(HEALTH_CHECK) && data.has(key))
          .map(key => key.slice(HEALTH_CHECK.length).replace('_', '/')),
        ...oldBlock.keys().filter(key => oldBlock.has(key, 'health.lua')),
      ].sort(),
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

export function hasHealthCheck(config: ArgoCdConfig, { group, kind }: GroupKind): boolean {
  return config.healthChecks.some(pattern => matchesGlob(pattern, `${group}/${kind}`));
}
