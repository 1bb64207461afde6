import { webhookKey, type WebhooksData } from '../kinds/infrastructure';
import { POD, replicaPodsKey } from '../kinds/pods';
import { SERVICE, type ServiceData } from '../kinds/traffic';
import { DEPLOYMENT } from '../kinds/workloads';
import { namespaceKey } from '../store/indexKeys';
import { idOf, objectKey, type ObjectId } from '../store/record';
import type { View } from '../store/View';
import { gist, lastClauses, named } from '../util/words';
import { judgingWith } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { REFUSALS } from './messages';
import { podProblems } from './pod';
import type { Problem } from './Problem';
import type { Reason } from './Reason';
import { REASONS } from './reasons';

/** Why the API server refused an object. `why` goes on from "because". */
export type Refusal = Pick<
  Problem,
  'reason' | 'advice' | 'command' | 'shared' | 'path' | 'lacksKind' | 'logs' | 'events'
> & {
  why: string;
};

export function refusalOf(reason: Reason, why: string, advice = reason.advice): Refusal {
  return { reason, why, advice, path: [] };
}

/** The refusals that both a controller that creates Pods and a tool that applies manifests can get. */
export function admissionRefusal(
  view: View,
  place: { cluster: string; namespace: string },
  message: string,
): Refusal | undefined {
  const { cluster, namespace } = place;
  const unreachable = REFUSALS.webhookFailed.exec(message)?.[1];
  if (unreachable) return webhookRefusal(view, cluster, unreachable, message);

  const denied = REFUSALS.denied.exec(message);
  if (denied) {
    return refusalOf(
      REASONS.AdmissionDenied,
      `the policy ${denied[1] ?? denied[2]} denies it: ${gist(denied[3])}`,
    );
  }
  const quota = REFUSALS.quota.exec(message);
  if (quota) {
    const id = idOf({ group: '', kind: 'ResourceQuota' }, cluster, namespace, quota[2]);
    const exceeded = quota[1] === 'exceeded';
    return {
      reason: REASONS.QuotaRefused,
      why: `the quota ${quota[2]} ${exceeded ? 'is used up' : 'refuses it'}: ${gist(quota[3])}`,
      advice: exceeded
        ? `Lower the requests or replicas, or raise the quota ${quota[2]}. A rolling update needs room for its extra Pods.`
        : `Set the requests and limits that the quota ${quota[2]} asks for on every container, or give the namespace a LimitRange with defaults.`,
      command: kubectl('describe', id),
      path: namespace ? [id] : [],
    };
  }
  const security = REFUSALS.podSecurity.exec(message);
  if (security) {
    return refusalOf(
      REASONS.PodSecurityDenied,
      `it violates the namespace’s Pod Security level ${security[1]}: ${gist(security[2])}`,
    );
  }
  const account = REFUSALS.serviceAccountNotFound.exec(message)?.[1];
  if (!account) return undefined;
  return {
    reason: REASONS.ServiceAccountMissing,
    why: `the ServiceAccount ${account} does not exist`,
    advice: `Create the ServiceAccount ${account}, or correct serviceAccountName.`,
    command: kubectlIn({ cluster, namespace }, 'get', 'serviceaccounts'),
    path: [idOf({ group: '', kind: 'ServiceAccount' }, cluster, namespace, account)],
  };
}

function webhookRefusal(view: View, cluster: string, name: string, message: string): Refusal {
  const [configuration] = view.list<WebhooksData>(webhookKey(cluster, name));
  const [, host, namespace] = REFUSALS.webhookService.exec(message) ?? [];
  const target =
    configuration?.data.webhooks.find(webhook => webhook.name === name)?.service ??
    (host ? { name: host, namespace } : undefined);
  const service = target && idOf(SERVICE, cluster, target.namespace ?? '', target.name);
  const registration = configuration ? [configuration] : [];
  const base = { reason: REASONS.WebhookUnavailable, shared: { type: 'webhook' as const, name } };
  if (
    service &&
    (REFUSALS.serviceNotFound.exec(message)?.[1] === service.name ||
      view.find(service).state === 'missing')
  ) {
    return {
      ...base,
      why: `the webhook ${name} is still registered although its ${named(service)} is gone`,
      advice: `Reinstall the webhook’s server or, if it was removed on purpose, delete ${configuration ? named(configuration) : 'its webhook configuration'}.`,
      command: configuration && kubectl('describe', configuration),
      path: [...registration, service],
    };
  }
  const fault = service && servingFault(view, service);
  if (fault) {
    const { summary, advice, command, logs, events } = fault;
    const why = `the webhook ${name} does not answer: ${summary.slice(0, -1)}`;
    return {
      ...base,
      why,
      advice,
      command,
      logs,
      events,
      path: [...registration, service, ...fault.path],
    };
  }
  return {
    ...base,
    why: `the webhook ${name} does not answer: ${lastClauses(message)}`,
    advice: `Restore the Pods behind ${service ? named(service) : 'the webhook'}, and check its certificate. Until then, every change that the webhook covers is refused.`,
    command: service && kubectl('describe', service),
    path: registration,
  };
}

/** The fault of the Pods behind a Service. Only Pods are judged: their ReplicaSet may be refused by this very webhook. */
function servingFault(view: View, service: ObjectId): Problem | undefined {
  const selector = Object.entries(view.byKey<ServiceData>(objectKey(service))?.data.selector ?? {});
  if (selector.length === 0) return undefined;
  const pods = view
    .list(namespaceKey(service.cluster, service.namespace), DEPLOYMENT)
    .filter(({ data }) => selector.every(([key, value]) => data.template.labels[key] === value))
    .flatMap(({ cluster, namespace, name }) =>
      view.list(replicaPodsKey(cluster, namespace, name), POD),
    );
  return podProblems(judgingWith(view), pods).find(({ status }) => status === 'failing');
}
