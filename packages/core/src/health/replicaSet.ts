import { POD } from '../kinds/pods';
import type { Counts } from '../kinds/workloads';
import type { ObjectRecord } from '../store/record';
import type { Judging } from './Judging';
import type { Health } from './Problem';
import { judgeRollout } from './rollout';

/** A ReplicaSet or ReplicationController that a release applies itself. It never replaces a Pod. */
export function judgeReplicaSet(judging: Judging, set: ObjectRecord<Counts>): Health {
  const all = judging.view.owned(set, POD);
  return judgeRollout(judging, set, {
    all,
    current: all,
    awaited: [],
    toMake: set.data.wanted,
    replaced: true,
  });
}
