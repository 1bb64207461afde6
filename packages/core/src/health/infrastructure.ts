// What nothing uses need not be ready, so a Pending claim and an Ingress without an address are no
// faults here. A Pod or a sync that waits for one is where that shows.
import type { ClaimData } from '../kinds/storage';
import type { AddressData } from '../kinds/traffic';
import { conditionIs, type ObjectRecord } from '../store/record';
import { gist, named } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { NO_PROBLEMS, problemOf, reported, type Health } from './Problem';
import { REASONS } from './reasons';

export function judgeClaim(_: Judging, claim: ObjectRecord<ClaimData>): Health {
  if (claim.data.phase !== 'Lost') return NO_PROBLEMS;
  const problem = problemOf(REASONS.ClaimLost, {
    summary: `${named(claim)} has lost its volume.`,

    command: kubectl('describe', claim),
    path: [claim],
  });
  return { problems: [problem] };
}

export function judgeAddress(judging: Judging, object: ObjectRecord<AddressData>): Health {
  const events = object.data.lacksAddress
    ? judging.view.warnings(object).filter(({ data }) => /Failed|Error/.test(data.reason))
    : [];
  if (events.length === 0) return NO_PROBLEMS;
  const problem = afterGrace(
    judging,
    problemOf(REASONS.LoadBalancerFailed, {
      summary: `${named(object)} gets no address from its load balancer: ${gist(events[0].data.message)}.`,

      command: kubectl('describe', object),
      path: [object],
      since: events.at(-1)?.data.firstAt,
      events,
    }),
  );
  return { problems: [problem] };
}

export function judgeCrd(_: Judging, crd: ObjectRecord): Health {
  const refused = conditionIs(crd, 'NamesAccepted', 'False');
  if (!refused) return NO_PROBLEMS;
  const problem = problemOf(REASONS.CrdNamesRefused, {
    summary: `${named(crd)} is not served, because its names conflict with those of another CRD: ${gist(refused.message)}.`,

    path: [crd],
    since: refused.at,
    conditions: reported(crd, refused),
  });
  return { problems: [problem] };
}
