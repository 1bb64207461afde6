// Reads any custom resource's status by the conventions of Kubernetes.
import type { CustomData } from '../kinds/custom';
import type { Impact } from '../model';
import { conditionIs, type Condition, type ObjectRecord } from '../store/record';
import { gist } from '../util/words';

export type Custom = ObjectRecord<CustomData>;

export interface Sign {
  /** `stalled` counts at once, `failing` after the start-up grace, and `busy` only if it lasts for hours. */
  level: 'stalled' | 'failing' | 'busy';
  says: string;
  condition?: Condition;
}

/** These sum the object up. */
const OVERALL = /^(Ready|Available|Healthy|Succeeded)$/;
/** These being false is a fault too, though some other part may be ready. */
const REQUIRED =
  /^(Accepted|Admitted|Programmed|ResolvedRefs|Reconciled|ReconcileSuccess|Established)$|(Synced|Synchronized|Healthy)$/;
/** These being true is a fault. Beside a true Ready, only the plainest of them count. */
const ABNORMAL =
  /^(?!No[nt]?[A-Z]).*(Degraded|Failed|Failure|Failing|Errors?|Invalid|Unhealthy)$|^(Failed|Invalid|Error)[A-Z]|^NotReady$/;
const PLAINLY_ABNORMAL = /^(Degraded|Failed|Error|InvalidSpec)$/;

/** These say whether the last change was applied, and not whether the resource works. */
const ABOUT_CHANGES = /^(Synced|Reconciled|ReconcileSuccess|Progressing|Stalled|InvalidSpec)$/;

const BAD_WORD =
  /fail(?!(ing |ed )?over)|error|exception|degraded|invalid|unhealthy|crash|denied|rejected|aborted|broken|exceeded|^red$/i;
const NO_FAULT = /^no.?(error|fail)|without (error|fail)/i;
const BUSY_WORD =
  /progress|pending|creating|initiali[sz]ing|provisioning|reconciling|updating|upgrading|starting|deploying|installing|waiting|scaling/i;
const GOOD_WORD =
  /^(ready|running|healthy|available|active|bound|succeeded|success(ful)?|complete|deployed|synced|ok|green)$/i;
const IDLE_WORD = /paused|suspended|hibernat|stopped|disabled|completed|scaled?(down|tozero)/i;

export const UNOBSERVED: Sign = {
  level: 'busy',
  says: 'its controller has not observed the last change',
};

export function isBehind({ generation }: Custom, observed: number | undefined): boolean {
  return (
    generation !== undefined && observed !== undefined && observed !== 0 && observed < generation
  );
}

function isBad(word = ''): boolean {
  return BAD_WORD.test(word) && !NO_FAULT.test(word);
}

export function describeCondition({ type, status, reason, message }: Condition): string {
  return `${type} is ${status}${reason ? ` (${reason})` : ''}${message ? `, ${gist(message)}` : ''}`;
}

function signOf(level: Sign['level'], condition: Condition | undefined): Sign | undefined {
  return condition && { level, condition, says: describeCondition(condition) };
}

/** Whether users are affected. Undefined where the status does not say, and the Pods must tell. */
export function impactOfSign(object: Custom, { condition }: Sign): Impact | undefined {
  const type = condition?.type ?? '';
  if (type === 'Available') return 'down';
  if (/Degraded$|[Hh]ealthy$/.test(type)) return 'degraded';
  const isReady = conditionIs(object, 'Ready', 'True') ?? conditionIs(object, 'Available', 'True');
  return isReady && ABOUT_CHANGES.test(type) ? 'deploy-only' : undefined;
}

/** The worst that its status says. Undefined where it says that it is healthy, or says nothing. */
export function readSign(object: Custom): Sign | undefined {
  const isCurrent = (condition: Condition): boolean =>
    !isBehind(object, condition.observedGeneration);
  // Some controllers append, so that the last condition of a type is the one that holds.
  const own = [...new Map(object.conditions.map(each => [each.type, each])).values()];
  const conditions = own.filter(isCurrent);
  const overall = conditions.filter(({ type }) => OVERALL.test(type));
  const ready = overall.length > 0 && overall.every(({ status }) => status === 'True');
  const whereTrue = (pattern: RegExp): Condition | undefined =>
    conditions.find(({ type, status }) => status === 'True' && pattern.test(type));

  const abnormal = whereTrue(ready ? PLAINLY_ABNORMAL : ABNORMAL);
  const unmet = [
    ...conditions.filter(({ type }) => OVERALL.test(type) || REQUIRED.test(type)),
    ...object.data.partConditions.filter(each => REQUIRED.test(each.type) && isCurrent(each)),
    ...(abnormal?.type === 'NotReady' ? [{ ...abnormal, type: 'Ready', status: 'False' }] : []),
  ].filter(({ status, reason = '' }) => status === 'False' && !IDLE_WORD.test(reason));
  const working = whereTrue(/^(Reconciling|Progressing)$/);
  const atWork = working !== undefined && working.reason !== 'ProgressingWithRetry';
  const broken =
    unmet.find(({ reason = '' }) => isBad(reason) || !(BUSY_WORD.test(reason) || atWork)) ??
    conditions.find(
      ({ type, status, reason }) =>
        status === 'False' &&
        isBad(reason) &&
        !ABNORMAL.test(type) &&
        (!ready || type === 'Progressing'),
    );
  const pending =
    unmet[0] ?? whereTrue(/^Reconciling$/) ?? overall.find(({ status }) => status === 'Unknown');
  const outdated = own.some(each => OVERALL.test(each.type) && !isCurrent(each));

  return (
    signOf('stalled', whereTrue(/^Stalled$/)) ??
    signOf('failing', abnormal?.type === 'NotReady' ? broken : (abnormal ?? broken)) ??
    (ready ? undefined : badState(object)) ??
    signOf('busy', pending) ??
    (outdated ? UNOBSERVED : undefined) ??
    (ready ? undefined : busyPhase(object))
  );
}

/** Whether its status says how it is doing, in a way that we know. */
export function hasReadableStatus(object: Custom): boolean {
  const { states, partConditions } = object.data;
  return (
    readSign(object) !== undefined ||
    [...object.conditions, ...partConditions].some(
      ({ type }) => OVERALL.test(type) || REQUIRED.test(type),
    ) ||
    states.some(({ value }) => GOOD_WORD.test(value) || IDLE_WORD.test(value))
  );
}

function badState({ data: { states, message, error } }: Custom): Sign | undefined {
  const bad = states.find(
    ({ field, value }) => isBad(value) || (field === 'healthy' && value === 'false'),
  );
  if (!bad) return error ? { level: 'failing', says: gist(error) } : undefined;
  const why = message ?? error;
  return {
    level: 'failing',
    says: `its ${bad.field} is ${gist(bad.value)}${why ? `, ${gist(why)}` : ''}`,
  };
}

function busyPhase({ data }: Custom): Sign | undefined {
  const phase = data.states.find(({ field, value }) => field === 'phase' && BUSY_WORD.test(value));
  return phase && { level: 'busy', says: `its phase is ${gist(phase.value)}` };
}
