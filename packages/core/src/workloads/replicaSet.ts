import { POD } from '../kinds/pods';
import type { Judging } from './Judging';
import type { Health } from './Problem';
import { judgeRollout, type Replicated } from './rollout';

/** A ReplicaSet or ReplicationController that a release applies itself. It never replaces a Pod. */
export function judgeReplicaSet(judging: Judging, set: Replicated): Health {
  const all = judging.view.owned(set, POD);
  return judgeRollout(judging, set, {
    all,
    current: all,
    awaited: [],
    toMake: set.data.wanted,
    replaced: true,
  });
}
