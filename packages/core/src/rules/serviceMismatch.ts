import { judgingOf } from '../diagnosis/assess';
import { recordsOf } from '../diagnosis/changes';
import { kubectl } from '../health/kubectl';
import { hasOwnTargetForEachPort, serviceMismatches } from '../health/traffic/service';
import type { Service } from '../health/traffic/targets';
import { SERVICE } from '../kinds/traffic';
import { isKind } from '../store/record';
import type { Rule } from './Rule';

export const serviceMismatch: Rule = {
  name: 'service-mismatch',
  needs: 'observed',
  onRelease({ release }, { view }) {
    const judging = judgingOf(view, release);
    const services = recordsOf(
      view,
      judging.members.filter(member => isKind(member, SERVICE)),
    );
    const suspects = (services as Service[]).filter(
      each => !hasOwnTargetForEachPort(judging, each),
    );
    return suspects.flatMap(service =>
      serviceMismatches(judging, service)
        .filter(({ reason }) => !reason)
        .map(({ summary, advice = '' }) => ({
          subject: service,
          severity: 'warning' as const,
          message: summary,
          fix: advice,
          command: kubectl('describe', service),
        })),
    );
  },
};
