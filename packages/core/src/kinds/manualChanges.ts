// The replicas and images of a workload that a person has set, by its `managedFields`.
import type { Fields } from '../store/Fields';
import type { RawObject } from '../store/record';
import { latest } from '../util/collections';
import { LAST_APPLIED, lastApplied, lastStatusAt, saveLastApplied, trimManagers } from './managers';

/** `Mozilla` is a dashboard that passes on the browser's name. `argocd-server` is Argo CD's UI and CLI. */
const PERSONAL_CLIENT =
  /^(kubectl(-[\w-]+)?|oc|k9s|dashboard(-api)?|headlamp|kubenav|Mozilla|GoogleCloudConsole|argocd-server)(\.exe)?$/i;
/** A controller that scales to zero for a while keeps the number to go back to in one of these. */
const SAVED_REPLICAS = ['downscaler/original-replicas', 'idling.alpha.openshift.io/previous-scale'];

export interface ManualChange {
  field: 'replicas' | 'image';
  container?: string;
  value: string;
  /** A scale to zero through `/scale` has none: Kubernetes then records no owner of the field. */
  client?: string;
  /** A write through `/scale` has no time. */
  at?: number;
  /** The change was made no later than this. */
  notAfter?: number;
  /** When anything but a person last changed the workload's spec or metadata. */
  deployedAt?: number;
  /** The workload is deployed with server-side apply, which conflicts with any field that a person has set. */
  conflicts: boolean;
  /** The tool's last client-side apply did not have this field. */
  undeclared?: boolean;
}

/** A field that a release's settings leave to others. Without `kind` or `name`, that goes for any. */
export interface IgnoredField {
  field: ManualChange['field'];
  kind?: string;
  name?: string;
}

/** `templatePath` leads to the Pod template. Nearly always, no person has written and the result is undefined. */
export function trimManualChanges(
  workload: Fields,
  templatePath: string[],
): ManualChange[] | undefined {
  const entries = workload.list('metadata', 'managedFields');
  const replicas = workload.number('spec', 'replicas');
  if (replicas !== 0 && !entries.some(isPersonal)) return undefined;

  const owners = (path: string[]): Fields[] =>
    entries.filter(entry => entry.has('fieldsV1', ...path));
  const deploys = entries.filter(entry => !isPersonal(entry) && !entry.has('subresource'));
  // Whoever created the workload owns every field that the tool has not changed since it took over.
  const creators = owners(['f:spec', 'f:selector']);
  const isObserved =
    workload.number('status', 'observedGeneration') === workload.number('metadata', 'generation');
  const changeAt = (
    path: string[],
    what: Pick<ManualChange, 'field' | 'container' | 'value' | 'undeclared'>,
  ): ManualChange[] => {
    const found = owners(path);
    const entry = found.find(each => creators.length > 1 || each !== creators[0]);
    // The default is one replica, so a zero that nobody owns was set through `/scale`.
    const isOwnerless =
      found.length === 0 &&
      creators.length > 0 &&
      what.field === 'replicas' &&
      replicas === 0 &&
      !SAVED_REPLICAS.some(key => workload.word('metadata', 'annotations', key));
    if (!isOwnerless && !(entry && found.every(isPersonal))) return [];
    const at = entry?.time('time');
    return [
      {
        ...what,
        client: entry?.word('manager'),
        at,
        notAfter: at ?? (isObserved ? lastStatusAt(trimManagers(workload)) : undefined),
        deployedAt: latest(deploys.map(each => each.time('time'))),
        conflicts: deploys.some(each => each.string('operation') === 'Apply'),
      },
    ];
  };

  const podSpec = [...templatePath, 'spec'];
  const changes = [
    ...(replicas === undefined
      ? []
      : changeAt(['f:spec', 'f:replicas'], {
          field: 'replicas',
          value: String(replicas),
          undeclared: wasAppliedWithoutReplicas(workload),
        })),
    ...['containers', 'initContainers'].flatMap(list =>
      workload.list(...podSpec, list).flatMap(each => {
        const container = each.word('name');
        const path = [...podSpec, list].map(key => `f:${key}`);
        return changeAt([...path, `k:${JSON.stringify({ name: container })}`, 'f:image'], {
          field: 'image',
          container,
          value: each.word('image') ?? '',
        });
      }),
    ),
  ];
  return changes.length > 0 ? changes : undefined;
}

function isPersonal(entry: Fields): boolean {
  return PERSONAL_CLIENT.test(entry.word('manager') ?? '');
}

/** By the annotation of a client-side apply, unless a person's apply wrote it. */
function wasAppliedWithoutReplicas(workload: Fields): boolean {
  const isTheTools = workload
    .list('metadata', 'managedFields')
    .some(
      entry =>
        !isPersonal(entry) &&
        entry.has('fieldsV1', 'f:metadata', 'f:annotations', `f:${LAST_APPLIED}`),
    );
  return isTheTools && lastApplied(workload)?.has('spec', 'replicas') === false;
}

export function standInForLastApplied(copy: RawObject, changes: ManualChange[] = []): void {
  if (changes.some(({ undeclared }) => undeclared)) saveLastApplied(copy, {});
}

/** Each write to the status moves `notAfter`, so the first one that was seen is the closest. */
export function withFirstTimes(
  changes: ManualChange[],
  before: ManualChange[] = [],
): ManualChange[] {
  return changes.map(change => {
    const same = before.find(
      ({ field, value, at }) => !at && field === change.field && value === change.value,
    );
    return { ...change, notAfter: change.at ?? same?.notAfter ?? change.notAfter };
  });
}

/** `paths` are JSON pointers or jq expressions. They are not evaluated. */
export function trimIgnoredFields(paths: Fields[], target: Fields): IgnoredField[] {
  const texts = paths.map(path => path.string() ?? '');
  const patterns = {
    replicas: /^([/.]spec([/.]replicas)?)?$/,
    image: /^$|(spec|template|ontainers(\/\d+|\[\]\??)?|image)$/,
  };
  return (['replicas', 'image'] as const)
    .filter(field => texts.some(text => patterns[field].test(text)))
    .map(field => ({ field, kind: target.word('kind'), name: target.word('name') }));
}

/** A kind or name that is a pattern is assumed to match. */
export function isIgnored(
  ignored: readonly IgnoredField[],
  workload: { kind: string; name: string },
  { field }: ManualChange,
): boolean {
  const fits = (wanted: string | undefined, actual: string): boolean =>
    !wanted || wanted === actual || /[^\w.-]/.test(wanted);
  return ignored.some(
    each =>
      each.field === field && fits(each.kind, workload.kind) && fits(each.name, workload.name),
  );
}
