import {
  counted,
  gist,
  listed,
  named,
  present,
  shortRevision,
  type ActionContext,
  type Fields,
  type Proposal,
  type Tool,
} from '../../extension';
import { manualSyncRefusal } from './actionsInWindows';
import { APPLICATION, ARGOCD_ANNOTATIONS, skipsReconcile, type ApplicationData } from './kinds';
import { MESSAGES } from './messages';

export const REFRESH = 'argocd.argoproj.io/refresh';
// Argo CD removes its own annotation within moments, and leaves no other trace of a refresh.
const REFRESHED_AT = 'gitops-health.dev/refreshed-at';

const BLOCKING_CONDITIONS = ['InvalidSpecError', 'ComparisonError'];
const SKIPPED = 'Argo CD ignores this Application, because it has the annotation skip-reconcile.';

export const ARGOCD_ACTIONS: Tool['actions'] = { reconcile: refresh, sync, terminate };

function dataOf(object: Fields): ApplicationData {
  return APPLICATION.trim(object) as ApplicationData;
}

function annotation(object: Fields, key: string): string | undefined {
  return object.string('metadata', 'annotations', key);
}

function isSkipped(object: Fields): boolean {
  return skipsReconcile(annotation(object, ARGOCD_ANNOTATIONS.skipReconcile));
}

function refresh({ name, object, now }: ActionContext): Proposal {
  const mark = annotation(object, REFRESHED_AT);
  if (isSkipped(object)) return { mark, refusal: SKIPPED };
  if (annotation(object, REFRESH)) return { mark, refusal: 'A refresh is under way already.' };
  // Argo CD caches a failure to render, and only a hard refresh tries again.
  const hard = blockingCondition(object)?.string('type') === 'ComparisonError';
  return {
    mark,
    steps: [
      `Ask Argo CD to fetch the source of ${named(name)}${
        hard ? ', render it again' : ''
      } and compare it with the cluster.`,
      dataOf(object).automated
        ? 'Automated sync is on, so a new revision is then deployed.'
        : 'Nothing is deployed until somebody syncs the Application.',
    ],
    patch: {
      metadata: {
        annotations: {
          [REFRESH]: hard ? 'hard' : 'normal',
          [REFRESHED_AT]: new Date(now).toISOString(),
        },
      },
    },
    done: `Argo CD was asked to refresh ${named(name)}.`,
  };
}

async function sync(context: ActionContext): Promise<Proposal> {
  const { name, object, user } = context;
  const data = dataOf(object);
  // Asking for a sync clears the last one's start, and Argo CD then writes a new one.
  const mark = data.operation?.startedAt ?? data.requested;
  const refusal = syncRefusal(object, data) ?? (await manualSyncRefusal(context));
  if (refusal) return { mark, refusal };

  const { revisions } = data;
  const target = listed(revisions.map(shortRevision));
  const changed = data.resources.filter(it => it.sync === 'OutOfSync' && !it.extraneous);
  const extraneous = data.resources.filter(it => it.extraneous && !it.hook);
  const policy = object.at('spec', 'syncPolicy');
  return {
    mark,
    basis: [revisions, object.raw('spec')],
    steps: [
      `Sync ${named(name)} to ${target}, and run its hooks.`,
      changed.length > 0
        ? `Out of sync now: ${listed(changed.map(named), 5)}.`
        : 'No object is out of sync now.',
      extraneous.length > 0
        ? `Nothing is pruned: ${counted(extraneous.length, 'object')} that Git no longer has will stay.`
        : 'Nothing is pruned.',
      ...policySteps(policy),
    ],
    patch: {
      operation: {
        initiatedBy: { username: user },
        // An operation inherits none of these from the sync policy.
        // With `refresh`, a retry would sync the newest revision, which nobody has agreed to.
        retry: policy.has('retry')
          ? { ...(policy.raw('retry') as object), refresh: undefined }
          : undefined,
        sync: {
          ...(object.list('spec', 'sources').length > 0
            ? { revisions }
            : { revision: revisions[0] }),
          prune: false,
          syncOptions: policy.raw('syncOptions'),
        },
      },
      // Or fields of the last operation would stay merged into the record of this one.
      status: { operationState: null },
    },
    done: `Argo CD was asked to sync ${named(name)} to ${target}.`,
  };
}

/** What the sync takes from the Application's sync policy. */
function policySteps(policy: Fields): string[] {
  const options = policy.words('syncOptions');
  const others = options.filter(option => !/^(Replace|Force)=true$/.test(option));
  const limit = policy.number('retry', 'limit') ?? 0;
  return present([
    options.includes('Replace=true') &&
      'Replace=true: objects are replaced whole, not patched, so fields that others have set are lost. This happens even if Argo CD’s server is set to refuse it.',
    options.includes('Force=true') &&
      'Force=true: objects may be deleted and created again, which can cause an outage.',
    others.length > 0 && `Sync options: ${listed(others, 10)}.`,
    limit !== 0 &&
      `If it fails, Argo CD retries ${limit < 0 ? 'without limit' : `up to ${counted(limit, 'time')}`}, with the same revision${policy.isTrue('retry', 'refresh') ? ': retry.refresh is not used' : ''}.`,
  ]);
}

function syncRefusal(object: Fields, data: ApplicationData): string | undefined {
  if (isSkipped(object)) return SKIPPED;
  if (data.requested) {
    return 'A sync is under way. Wait for it, or terminate it.';
  }
  const condition = blockingCondition(object);
  if (condition) return `Argo CD cannot tell what to apply: ${gist(condition.message('message'))}.`;
  if (data.comparesWithLocalFiles) {
    return 'Its last sync used local files, so Argo CD does not show what Git would deploy. Sync it once with "argocd app sync".';
  }
  if (data.uncompared || data.revisions.length === 0) {
    return 'Argo CD has not compared it with its source yet. Refresh it first.';
  }
  return undefined;
}

function blockingCondition(object: Fields): Fields | undefined {
  return object
    .list('status', 'conditions')
    .find(condition => BLOCKING_CONDITIONS.includes(condition.string('type') ?? ''));
}

function terminate({ name, object }: ActionContext): Proposal {
  const { operation, automated } = dataOf(object);
  const mark =
    operation?.phase === 'Terminating' ||
    [MESSAGES.terminated, MESSAGES.terminationFailed].some(each =>
      each.test(operation?.message ?? ''),
    );
  if (operation?.phase === 'Terminating')
    return { mark, refusal: 'The sync is already being terminated.' };
  if (operation?.phase !== 'Running') return { mark, refusal: 'No sync is running.' };

  const hooks = operation.resources.filter(it => it.hookType && it.phase === 'Running').map(named);
  return {
    mark,
    // A hook that began after the user looked is one that they have not agreed to end.
    basis: [operation.startedAt, hooks],
    steps: [
      `End the sync of ${named(name)} to ${listed(operation.revisions.map(shortRevision))}.`,
      ...hooks.map(hook => `Delete its running hook, ${hook}.`),
      'Objects that the sync has already applied are not rolled back.',
      ...(automated
        ? ['Automated sync will deploy a newer commit, but will not retry this one.']
        : []),
    ],
    patch: { status: { operationState: { phase: 'Terminating' } } },
    done: `Argo CD was asked to end the sync of ${named(name)}.`,
  };
}
