import type { KindSpec, ObjectRecord } from '../../../extension';
import { ARGOCD_KIND } from './common';

export interface SyncWindow {
  kind?: string;
  schedule: string;
  /** Absent if it cannot be parsed. */
  duration?: number;
  timeZone?: string;
  applications: string[];
  namespaces: string[];
  clusters: string[];
  matchAll: boolean;
  manualSync: boolean;
}

export type AppProject = ObjectRecord<{ windows: SyncWindow[] }>;

export const APP_PROJECT: KindSpec<AppProject['data']> = {
  ...ARGOCD_KIND,
  kind: 'AppProject',
  plural: 'appprojects',
  cost: 'Sync windows are not seen.',
  trim: project => ({
    windows: project.list('spec', 'syncWindows').map(window => ({
      kind: window.word('kind'),
      schedule: window.string('schedule') ?? '',
      duration: window.duration('duration'),
      timeZone: window.word('timeZone'),
      applications: window.words('applications'),
      namespaces: window.words('namespaces'),
      clusters: window.words('clusters'),
      matchAll: window.isTrue('andOperator'),
      manualSync: window.isTrue('manualSync'),
    })),
  }),
};
