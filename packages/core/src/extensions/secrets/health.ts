import {
  afterGrace,
  clockTime,
  conditionIs,
  findCondition,
  gist,
  idOf,
  inProgress,
  isKind,
  kubectl,
  named,
  NO_PROBLEMS,
  onlyAfterGrace,
  REASONS,
  reported,
  sinceWords,
  withCode,
  type CustomData,
  type Health,
  type Judging,
  type ObjectRecord,
  type Problem,
} from '../../extension';
import { CERTIFICATE, PROVIDER_KINDS, type SecretWriterData } from './kinds';
import { SECRETS_REASONS } from './reasons';

type SecretWriter = ObjectRecord<SecretWriterData>;

export function judgeSecretWriter(judging: Judging, writer: SecretWriter): Health {
  const { view } = judging;
  const { expiresAt } = writer.data;
  const expired = expiresAt !== undefined && view.passed(expiresAt);
  const ready = findCondition(writer, 'Ready');
  if (ready?.status === 'True' && !expired) return renewalNote(writer);

  const isCertificate = isKind(writer, CERTIFICATE);
  const events = view.warnings(writer);
  const gaveUp = conditionIs(writer, 'Issuing', 'False');
  const cannot = `${named(writer)} cannot ${isCertificate ? 'be issued' : 'be filled'}`;
  const base = {
    status: 'failing' as const,
    since: ready?.at ?? writer.createdAt,
    events,
    conditions: reported(writer, ready, gaveUp),
  };
  const provider = providerProblem(judging, writer, cannot);
  if (provider) {
    const conditions = [...(provider.conditions ?? []), ...base.conditions];
    return {
      problems: [afterGrace(judging, { ...base, ...provider, conditions, grace: 'startup' })],
    };
  }
  if (!ready) return { problems: [unattendedProblem(judging, writer)] };

  const why = gist(gaveUp?.message ?? events[0]?.data.message ?? ready.message);
  const problem: Problem = {
    ...base,
    reason: expired
      ? SECRETS_REASONS.CertificateExpired
      : SECRETS_REASONS[isCertificate ? 'CertificateNotReady' : 'ExternalSecretNotReady'],
    summary: expired
      ? `${named(writer)} expired at ${clockTime(expiresAt)} and has not been renewed.`
      : `${cannot}: ${why}.`,
    advice: isCertificate
      ? 'Look at its CertificateRequest, Order and Challenge: one of them names the step that fails.'
      : 'Check that the keys it names exist in the provider, and that the store may read them.',
    command: kubectl('describe', writer),
    path: [writer],
  };
  if (expired || gaveUp) return { problems: [problem] };
  // An ACME order can take minutes and be sound.
  return {
    problems: [
      afterGrace(judging, { ...problem, grace: isCertificate ? 'scheduling' : 'startup' }),
    ],
  };
}

function unattendedProblem(judging: Judging, writer: SecretWriter): Problem {
  return (
    onlyAfterGrace(judging, {
      status: 'failing',
      reason: REASONS.ChangeNotObserved,
      summary: `No controller has taken up ${named(writer)}${sinceWords(writer.createdAt)}, so Secret ${writer.data.secret} is not written.`,
      advice: `Check that the controller for ${writer.group} runs and serves namespace ${writer.namespace}.`,
      command: kubectl('describe', writer),
      path: [writer],
      since: writer.createdAt,
      grace: 'scheduling',
    }) ?? inProgress(SECRETS_REASONS.Pending, `${named(writer)} is not ready yet.`, [writer])
  );
}

function providerProblem(
  { view }: Judging,
  writer: SecretWriter,
  cannot: string,
): Problem | undefined {
  const { provider } = writer.data;
  const spec = provider && PROVIDER_KINDS.find(kind => isKind(provider, kind));
  if (!provider || !spec) return undefined;
  const namespace = spec.namespaced ? writer.namespace : '';
  const id = idOf(provider, writer.cluster, namespace, provider.name);
  const lookup = view.find<CustomData>(id);
  if (lookup.state === 'missing') {
    return {
      status: 'failing',
      reason: withCode(SECRETS_REASONS.IssuerMissing, `${id.kind}Missing`),
      summary: `${cannot} because ${named(id)} does not exist.`,
      advice: `Create ${named(id)}, or correct its name and kind in ${named(writer)}.`,
      path: [writer, id],
    };
  }
  const notReady = lookup.state === 'found' && conditionIs(lookup.record, 'Ready', 'False');
  if (!notReady) return undefined;
  return {
    status: 'failing',
    reason: withCode(SECRETS_REASONS.IssuerNotReady, `${id.kind}NotReady`),
    summary: `${cannot} because ${named(id)} is not ready: ${gist(notReady.message)}.`,
    advice: `Mend the credentials or settings of ${named(id)}. All that draws on it then recovers by itself.`,
    command: kubectl('describe', id),
    path: [writer, id],
    conditions: reported(id, notReady),
  };
}

function renewalNote(writer: SecretWriter): Health {
  const failed = conditionIs(writer, 'Issuing', 'False');
  const { expiresAt } = writer.data;
  if (!failed || expiresAt === undefined) return NO_PROBLEMS;
  const summary = `${named(writer)} cannot be renewed, and expires at ${clockTime(expiresAt)}: ${gist(failed.message)}.`;
  return {
    problems: [
      { status: 'healthy', reason: SECRETS_REASONS.RenewalFailing, summary, path: [writer] },
    ],
  };
}
