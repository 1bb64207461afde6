// An apply that fails because the cluster does not serve a kind. Each client has its own message for that.
import { CRD, crdKey } from '../kinds/infrastructure';
import { groupOf, isCustomGroup } from '../store/record';
import type { View } from '../store/View';
import { listed } from '../util/words';
import { refusalOf, type Refusal } from './admission';
import { kubectlIn } from './kubectl';
import { REFUSALS, UNSERVED_KIND } from './messages';
import type { LackedKind } from './Problem';
import { REASONS } from './reasons';

/** `kind` is that of the refused object, for the messages that name only its group. */
export function unservedKind(
  view: View,
  { cluster, kind: refused = '' }: { cluster: string; kind?: string },
  message: string,
): Refusal | undefined {
  const lacksKind = readLackedKind(message, refused);
  if (!lacksKind) return unansweredApi(cluster, message);
  const { group, kind, version } = lacksKind;
  const [crd] = view.list(crdKey(cluster, group, kind), CRD);
  const base = { reason: REASONS.MissingCrd, lacksKind, path: [] };
  if (crd && (!version || crd.data.served.includes(version))) {
    return refusalOf(
      REASONS.CrdCameLater,
      `the cluster did not serve the kind ${kind} then, though it does now`,
    );
  }
  if (crd) {
    return {
      ...base,
      why: `the cluster serves ${kind} only as ${listed(crd.data.served)}, and not as ${group}/${version}`,
      advice: `Write the ${kind} for ${group}/${crd.data.served.at(-1)}, or first upgrade the release that installs ${crd.name}.`,
    };
  }
  const apiVersion = apiVersionOf(lacksKind);
  return {
    ...base,
    why: `the cluster has no ${kind ? `kind ${kind} (${apiVersion})` : `API ${apiVersion}`}`,
    advice: isCustomGroup(group)
      ? `The CRD for ${kind || apiVersion} must be installed by a release that comes before this one.`
      : `Move the ${kind || 'object'} to an API version that this version of Kubernetes still serves.`,
    command: kubectlIn({ cluster }, 'api-resources', `--api-group=${group}`),
  };
}

export function apiVersionOf({ group, version }: LackedKind): string {
  return [group, version].filter(Boolean).join('/');
}

function readLackedKind(message: string, refused: string): LackedKind | undefined {
  const said = Object.values(UNSERVED_KIND)
    .map(pattern => pattern.exec(message)?.groups)
    .find(Boolean);
  if (!said) return undefined;
  const { kind = refused, group, version, apiVersion } = said;
  return apiVersion
    ? { group: groupOf(apiVersion), kind, version: apiVersion.split('/').at(-1) }
    : { group, kind, version };
}

function unansweredApi(cluster: string, message: string): Refusal | undefined {
  const [, group, version] = REFUSALS.apiUnavailable.exec(message) ?? [];
  if (!group) return undefined;
  return {
    reason: REASONS.ApiUnavailable,
    why: `the API ${group}/${version} is registered but does not answer`,
    advice: `Restore the server behind the APIService ${version}.${group} or, if that server was removed on purpose, delete the APIService.`,
    command: kubectlIn({ cluster }, 'describe', 'apiservice', `${version}.${group}`),
    path: [],
  };
}
