import { parseRef, type ActionPlan, type ActionResult } from '../model';
import type { ActionClient, Proposal, Write } from '../release/actions';
import { Fields } from '../store/Fields';
import type { ObjectName } from '../store/record';
import { ExtensionError, statusOf } from '../util/errors';
import { digest } from '../util/hash';
import { named } from '../util/words';
import type { ActionRequest } from './ActionRequest';

// Controllers update a release's status often, and each update makes our patch conflict.
const MAX_CONFLICTS = 8;
const NO_TOKEN = 'refused';

type Reading =
  | { refusal: string; token?: string }
  | {
      write: Write;
      token: string;
      client: ActionClient;
      name: ObjectName;
      resourceVersion?: string;
    };

/** Says what an action would do to a release as it is now, or why it is refused. It writes nothing. @public */
export async function planAction(request: ActionRequest): Promise<ActionPlan> {
  const reading = await read(request).catch(refusalOf);
  const plan = { action: request.action, release: request.ref };
  return 'refusal' in reading
    ? { ...plan, steps: [], refusal: reading.refusal, token: NO_TOKEN }
    : { ...plan, steps: reading.write.steps, token: reading.token };
}

/**
 * Carries out the plan that gave `token`. The write is conditional on the version that was read,
 * so of any number of callers with one token, in any number of processes, one writes.
 *
 * @public
 */
export async function runAction(request: ActionRequest, token: string): Promise<ActionResult> {
  let notes: string[] | undefined;
  const result = (outcome: ActionResult['outcome'], message: string): ActionResult => ({
    outcome,
    message: [...(notes ?? []), message].join(' '),
  });

  for (let conflicts = 0; conflicts <= MAX_CONFLICTS;) {
    const reading = await read(request).catch(refusalOf);
    if (wasDoneSince(token, reading.token)) {
      return result(
        'already-started',
        'The same action was requested a moment ago, so it was not repeated.',
      );
    }
    if ('refusal' in reading) return result('refused', reading.refusal);
    if (reading.token !== token) {
      return result(
        'refused',
        'The release has changed since this plan was made. Review the new plan and try again.',
      );
    }

    const { write, client, name, resourceVersion } = reading;
    if (write.prepare && !notes) {
      notes = await write.prepare();
      continue;
    }
    try {
      const metadata = { ...write.patch.metadata, resourceVersion };
      await client.mergePatch(name, { ...write.patch, metadata });
      return result('started', write.done);
    } catch (error) {
      if (statusOf(error) !== 409) throw error;
      conflicts += 1;
    }
  }
  return result(
    'refused',
    'The release keeps changing, so the patch could not be applied. Try again.',
  );
}

async function read({ registry, action, ref, user, clientOf }: ActionRequest): Promise<Reading> {
  const parts = parseRef(ref);
  if (!parts?.namespace) return { refusal: `${ref} is not a release.` };
  const found = registry.resolve(ref);
  const planner = found?.tool.actions?.[action];
  if (!planner || found.kind.barrier) {
    return { refusal: `There is no ${action} for a release of the kind ${parts.kind}.` };
  }

  const client = parts.cluster ? clientOf(parts.cluster) : undefined;
  if (!client) return { refusal: `There is no connection to the cluster of ${ref}.` };

  const { cluster: _cluster, ...name } = found.id;
  const object = new Fields(await client.get(name));
  if (!object.has()) return { refusal: `${named(name)} does not exist.` };
  // A running sync can block a deletion, and terminating the sync unblocks it.
  if (object.has('metadata', 'deletionTimestamp') && action !== 'terminate') {
    return { refusal: `${named(name)} is being deleted.` };
  }

  const proposal: Proposal = await planner({
    name,
    object,
    client,
    user,
    kinds: registry.kinds,
    now: Date.now(),
  });
  const subject = digest([action, object.string('metadata', 'uid')]);
  const basis = 'refusal' in proposal ? undefined : proposal.basis;
  const token = [subject, digest([proposal.mark]), digest([basis])].join('.');
  if ('refusal' in proposal) return { refusal: proposal.refusal, token };
  const resourceVersion = object.string('metadata', 'resourceVersion');
  return { write: proposal, token, client, name, resourceVersion };
}

function refusalOf(error: unknown): Reading {
  if (error instanceof ExtensionError)
    return { refusal: `This cannot be planned, because ${error.message}.` };
  throw error;
}

function wasDoneSince(planned: string, present = ''): boolean {
  const [[subject, mark], [presentSubject, presentMark]] = [planned.split('.'), present.split('.')];
  return subject !== '' && subject === presentSubject && mark !== presentMark;
}
