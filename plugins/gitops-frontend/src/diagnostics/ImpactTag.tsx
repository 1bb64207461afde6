import type { Cause, Impact } from '@gitops-health/plugin-gitops-common';
import { Tag } from '../common/StatusLabel';
import { affectsUsers } from '../common/words';
import { describeImpact } from './causeWords';

const MEANINGS: Record<Impact, string> = {
  down: 'No replica is ready',
  degraded: 'Only some of the replicas are ready',
  'deploy-only': 'What already runs is not affected, but the new version cannot be deployed',
  none: 'Users are not affected yet',
};

export function ImpactTag(props: Pick<Cause, 'impact' | 'replicas'>): JSX.Element | null {
  const { impact, replicas } = props;
  if (!impact) return null;
  return (
    <Tag alarm={affectsUsers(impact)} title={MEANINGS[impact]}>
      {describeImpact(impact, replicas)}
    </Tag>
  );
}
