// Judges any custom resource by the conventions of Kubernetes. There is no table of vendors here.
import type { CustomData } from '../kinds/custom';
import type { Condition, ObjectRecord } from '../store/record';
import { latest } from '../util/collections';
import { gist, named } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { inProgress, reported, WELL, type Health, type Problem } from './Problem';

type Custom = ObjectRecord<CustomData>;

interface Sign {
  /** `stalled` counts at once, `failing` after the start-up grace, and `busy` never. */
  level: 'stalled' | 'failing' | 'busy';
  says: string;
  condition?: Condition;
}

/** These sum the object up. */
const OVERALL = /^(Ready|Available|Healthy|Succeeded)$/;
/** These being false is a fault too, though some other part may be ready. */
const REQUIRED =
  /^(Synced|Accepted|Programmed|ResolvedRefs|Reconciled|ReconcileSuccess|Valid|Established)$/;
const ABNORMAL =
  /(Degraded|Failed|Failure|Failing|Error|Errors|Invalid|Unhealthy)$|^(Failed|Invalid|Error)[A-Z]/;
const NEGATED = /^No[nt]?[A-Z]/;
const BAD_WORD =
  /fail|error|degraded|invalid|unhealthy|crash|denied|rejected|aborted|broken|^red$/i;
const BUSY_WORD =
  /progress|pending|creating|initiali[sz]|provisioning|reconciling|updating|upgrading|starting|deploying|installing|waiting|scaling|^running$/i;
const IDLE_WORD = /paused|suspended|hibernat|stopped|disabled|completed|scaled?(down|tozero)/i;

export function judgeCustom(judging: Judging, object: Custom): Health {
  if (isBehind(object, object.observedGeneration) && !hasCurrentCondition(object)) {
    return busy(object, 'its controller has not taken up the last change yet');
  }
  const sign = readSign(object);
  if (!sign) return WELL;
  if (sign.level === 'busy') return object.data.paused ? WELL : busy(object, sign.says);

  const statusWrites = object.managers.filter(({ subresource }) => subresource === 'status');
  const since =
    sign.condition?.at ??
    latest(statusWrites.map(({ at }) => at)) ??
    latest([judging.changedAt(), object.createdAt]);
  const problem: Problem = {
    status: 'failing',
    reason: sign.level === 'stalled' ? 'ResourceStalled' : 'ResourceNotReady',
    summary: `${named(object)} ${sign.level === 'stalled' ? 'has stalled' : 'is not well'}: ${sign.says}.`,
    advice: `Correct what the message names. If it says too little, read the log of the controller for ${object.group}.`,
    command: kubectl('describe', object),
    path: [object],
    since,
    conditions: reported(object, sign.condition),
    events: judging.view.warnings(object, sign.condition?.at),
  };
  return {
    problems: [sign.level === 'stalled' ? problem : afterGrace(judging, 'startup', problem)],
  };
}

function busy(object: Custom, says: string): Health {
  return {
    problems: [
      inProgress('ResourceReconciling', `${named(object)} is not ready yet: ${says}.`, [object]),
    ],
  };
}

function isBehind({ generation }: Custom, observed: number | undefined): boolean {
  return (
    generation !== undefined && observed !== undefined && observed !== 0 && observed < generation
  );
}

// Some controllers raise status.observedGeneration only on success.
function hasCurrentCondition({ conditions, generation }: Custom): boolean {
  return conditions.some(condition => condition.observedGeneration === generation);
}

function readSign(object: Custom): Sign | undefined {
  const { states, message, error, partConditions } = object.data;
  // Some controllers append, so that the last condition of a type is the one that holds.
  const own = [...new Map(object.conditions.map(each => [each.type, each])).values()];
  const conditions = own.filter(each => !isBehind(object, each.observedGeneration));
  const overall = conditions.filter(({ type }) => OVERALL.test(type));
  const isTrue = (pattern: RegExp): Condition | undefined =>
    conditions.find(
      ({ type, status }) => status === 'True' && pattern.test(type) && !NEGATED.test(type),
    );
  const sign = (level: Sign['level'], condition: Condition): Sign => ({
    level,
    condition,
    says: `${condition.type} is ${condition.status}${condition.reason ? ` (${condition.reason})` : ''}${condition.message ? `, ${gist(condition.message)}` : ''}`,
  });

  const stalled = isTrue(/^Stalled$/);
  if (stalled) return sign('stalled', stalled);
  const ready = overall.length > 0 && overall.every(({ status }) => status === 'True');
  const abnormal = isTrue(ready ? /^(Degraded|Failed|Error)$/ : ABNORMAL);
  if (abnormal) return sign('failing', abnormal);

  const unmet = [
    ...overall,
    ...[...conditions, ...partConditions].filter(({ type }) => REQUIRED.test(type)),
  ].filter(({ status, reason = '' }) => status === 'False' && !IDLE_WORD.test(reason));
  const working = isTrue(/^(Reconciling|Progressing)$/);
  const broken = unmet.find(
    ({ reason = '' }) => BAD_WORD.test(reason) || !(BUSY_WORD.test(reason) || working),
  );
  if (broken) return sign('failing', broken);

  const bad = states.find(({ value }) => isBadState(value));
  if (bad && !ready) {
    return {
      level: 'failing',
      says: `its ${bad.field} is ${gist(bad.value)}${message ? `, ${gist(message)}` : ''}`,
    };
  }
  if (error && !ready) return { level: 'failing', says: gist(error) };

  const pending =
    unmet[0] ?? isTrue(/^Reconciling$/) ?? overall.find(({ status }) => status === 'Unknown');
  if (pending) return sign('busy', pending);
  if (
    conditions.length < own.length &&
    own.some(each => OVERALL.test(each.type) && !conditions.includes(each))
  ) {
    return { level: 'busy', says: 'its controller has not taken up the last change yet' };
  }
  const phase = states.find(({ field }) => field === 'phase');
  const starting = !ready && phase && phase.value !== 'Running' && BUSY_WORD.test(phase.value);
  return starting ? { level: 'busy', says: `its phase is ${gist(phase.value)}` } : undefined;
}

function isBadState(value: string): boolean {
  return BAD_WORD.test(value) && !/fail(ing |ed )?over|\bno (error|fail)/i.test(value);
}
