import type { GraceName } from '../model';
import { MINUTE, SECOND } from '../util/duration';

export interface Settings {
  /** How long each kind of fault may last before it counts, in milliseconds. */
  grace: Record<GraceName, number>;
}

export const DEFAULT_SETTINGS: Settings = {
  grace: {
    crashLoop: 0,
    creation: 30 * SECOND,
    startup: 2 * MINUTE,
    scheduling: 5 * MINUTE,
    source: 5 * MINUTE,
    deletion: 5 * MINUTE,
  },
};

export const ANNOTATION_PREFIX = 'gitops-health.dev/';
/** On a workload: `10m`, or `startup=10m,crashLoop=3m`. */
export const GRACE_ANNOTATION = `${ANNOTATION_PREFIX}grace`;
/** On the subject of a finding: the rules to silence there, with commas between. */
export const IGNORE_ANNOTATION = `${ANNOTATION_PREFIX}ignore`;

/** Grace periods that are left out keep their defaults. */
export function settingsWith(grace: Partial<Settings['grace']> = {}): Settings {
  const given = Object.entries(grace).filter(([, ms]) => ms !== undefined);
  return { grace: { ...DEFAULT_SETTINGS.grace, ...Object.fromEntries(given) } };
}
