import {
  gist,
  lenientList,
  listed,
  trimCustom,
  type CustomData,
  type Fields,
  type KindSpec,
  type ObjectRecord,
} from '../../../extension';
import { ARGOCD_KIND } from './common';

export interface ApplicationSetData extends CustomData {
  /** Empty unless it syncs in steps. */
  steps: { application: string; step: number; status?: string; at?: number }[];
}

export type ApplicationSet = ObjectRecord<ApplicationSetData>;

/** What an ApplicationSet tells, in a dump that has none of its Applications. */
function describeLoneSet(set: Fields): string {
  const status = set.at('status');
  const names = lenientList(status, 'resources').flatMap(each => each.string('name') ?? []);
  const error = lenientList(status, 'conditions').find(
    each => each.string('type') === 'ErrorOccurred' && each.string('status') === 'True',
  );
  const reports = error ? `It reports an error: ${gist(error.message('message'))}. ` : '';
  const which = names.length > 0 ? ` (${listed(names)})` : '';
  return `${reports}Its Applications${which} are not in the dump, so their status is unknown. Add applications.argoproj.io to it.`;
}

export const APPLICATION_SET: KindSpec<ApplicationSetData> = {
  ...ARGOCD_KIND,
  kind: 'ApplicationSet',
  plural: 'applicationsets',
  shape: ['generators', 'template'],
  describeAlone: describeLoneSet,
  cost: 'An Application that waits for its step of a RollingSync looks outdated.',
  byConvention: true,
  trim: set => ({
    ...trimCustom(set),
    steps: (set.string('spec', 'strategy', 'type') === 'RollingSync'
      ? set.list('status', 'applicationStatus')
      : []
    )
      .map(entry => ({
        application: entry.word('application') ?? '',
        step: entry.number('step') ?? -1,
        status: entry.word('status'),
        at: entry.time('lastTransitionTime'),
      }))
      // An Application that no step selects is left to be synced by hand.
      .filter(({ step }) => step > 0),
  }),
};
