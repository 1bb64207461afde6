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
  problemOf,
  REASONS,
  reported,
  sinceWords,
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
  const cannot = `${named(writer)} cannot ${isCertificate ? 'be issued' : 'be synced'}`;
  const base = {
    since: ready?.at ?? writer.createdAt,
    events,
    conditions: reported(writer, ready, gaveUp),
  };
  const provider = providerProblem(judging, writer, cannot);
  if (provider) {
    const conditions = [...(provider.conditions ?? []), ...base.conditions];
    return {
      problems: [afterGrace(judging, { ...base, ...provider, conditions })],
    };
  }
  if (!ready) return { problems: [unattendedProblem(judging, writer)] };

  const why = gist(gaveUp?.message ?? events[0]?.data.message ?? ready.message);
  const notReady =
    SECRETS_REASONS[isCertificate ? 'CertificateNotReady' : 'ExternalSecretNotReady'];
  const problem = problemOf(expired ? SECRETS_REASONS.CertificateExpired : notReady, {
    ...base,
    summary: expired
      ? `${named(writer)} expired at ${clockTime(expiresAt)} and has not been renewed.`
      : `${cannot}: ${why}.`,

    command: kubectl('describe', writer),
    path: [writer],
  });
  return { problems: [gaveUp ? problem : afterGrace(judging, problem)] };
}

function unattendedProblem(judging: Judging, writer: SecretWriter): Problem {
  const problem = problemOf(REASONS.ChangeNotObserved, {
    summary: `No controller has processed ${named(writer)}${sinceWords(writer.createdAt)}, so Secret ${writer.data.secret} is not written.`,
    advice: `Check that the controller for ${writer.group} runs and serves namespace ${writer.namespace}.`,
    command: kubectl('describe', writer),
    path: [writer],
    since: writer.createdAt,
    grace: 'scheduling',
  });
  return (
    onlyAfterGrace(judging, problem) ??
    inProgress(SECRETS_REASONS.Pending, `${named(writer)} is not ready yet.`, [writer])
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
  const kind = spec.kind as 'Issuer' | 'ClusterIssuer' | 'SecretStore' | 'ClusterSecretStore';
  const lookup = view.find<CustomData>(id);
  if (lookup.state === 'missing') {
    return problemOf(SECRETS_REASONS[`${kind}Missing`], {
      summary: `${cannot} because ${named(id)} does not exist.`,
      advice: `Create ${named(id)}, or correct its name and kind in ${named(writer)}.`,
      path: [writer, id],
    });
  }
  const notReady = lookup.state === 'found' && conditionIs(lookup.record, 'Ready', 'False');
  if (!notReady) return undefined;
  return problemOf(SECRETS_REASONS[`${kind}NotReady`], {
    summary: `${cannot} because ${named(id)} is not ready: ${gist(notReady.message)}.`,
    advice: `Fix the credentials or settings of ${named(id)}. Everything that uses it then recovers by itself.`,
    command: kubectl('describe', id),
    path: [writer, id],
    conditions: reported(id, notReady),
  });
}

function renewalNote(writer: SecretWriter): Health {
  const failed = conditionIs(writer, 'Issuing', 'False');
  const { expiresAt } = writer.data;
  if (!failed || expiresAt === undefined) return NO_PROBLEMS;
  const summary = `${named(writer)} cannot be renewed, and expires at ${clockTime(expiresAt)}: ${gist(failed.message)}.`;
  return {
    problems: [problemOf(SECRETS_REASONS.RenewalFailing, { summary, path: [writer] })],
  };
}
