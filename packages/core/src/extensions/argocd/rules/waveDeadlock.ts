import {
  groupBy,
  isKind,
  isRoute,
  listed,
  named,
  nameKey,
  needsOf,
  objectsFrom,
  recordAs,
  refOf,
  STORAGE_CLASS,
  uniqueBy,
  type CheckoutFacts,
  type Declared,
  type DeclaredContext,
  type Draft,
  type Manifest,
  type ObjectName,
  type Rule,
} from '../../../extension';
import { isEarlier, orderInWords, syncOrderOf } from '../checkout/syncOrder';
import { APPLICATION } from '../kinds';
import { gatesWaves, laterWaveNeed, moveEarlierAdvice } from '../ordering';
import { runningOperation } from '../revisions';

const DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class';

function withOrder(manifest: Manifest): string {
  const order = syncOrderOf(manifest);
  return `${order.isHook ? 'the hook ' : ''}${named(manifest)} (${orderInWords(order)})`;
}

/** Such a claim is Pending, and so not healthy, until a Pod uses it. */
function bindsOnUse({ kind, object }: Manifest, checkout: CheckoutFacts): boolean {
  if (kind !== 'PersistentVolumeClaim' || object.has('spec', 'volumeName')) return false;
  const name = object.raw('spec', 'storageClassName');
  return checkout
    .manifestsOf(STORAGE_CLASS)
    .filter(each =>
      name === undefined
        ? each.object.string('metadata', 'annotations', DEFAULT_CLASS) === 'true'
        : each.name === name,
    )
    .some(each => each.object.string('volumeBindingMode') === 'WaitForFirstConsumer');
}

// Argo CD moves a Namespace or a CRD ahead of what needs it, so those are no needs here.
// https://github.com/argoproj/argo-cd/blob/master/gitops-engine/pkg/sync/sync_tasks.go
function inManifests(
  { release }: Declared,
  context: DeclaredContext,
  checkout: CheckoutFacts,
): Draft[] {
  const manifests = checkout.renderingOf(release.ref)?.manifests ?? [];
  const cluster = release.destination.cluster ?? '';
  const byName = (
    objectsOf: (manifest: Manifest) => ObjectName[],
  ): ((name: ObjectName) => Manifest[]) => {
    const pairs = manifests.flatMap(manifest =>
      objectsOf(manifest).map(name => ({ name, manifest })),
    );
    const groups = groupBy(pairs, ({ name }) => nameKey(name));
    return name => groups.get(nameKey(name))?.map(({ manifest }) => manifest) ?? [];
  };
  const [makersOf, usersOf] = [byName(objectsFrom), byName(needsOf)];
  const areLater = (others: Manifest[], manifest: Manifest): boolean =>
    others.length > 0 &&
    others.every(other => isEarlier(syncOrderOf(manifest), syncOrderOf(other)));
  const draft = (manifest: Manifest, others: Manifest[], message: string, fix: string): Draft => ({
    // Older versions of Argo CD have no health check for routes.
    severity: isRoute(manifest) ? 'warning' : 'error',
    message,
    fix,
    related: [manifest, ...others].map(each => refOf({ ...each, cluster })),
    place: checkout.placeOf(manifest, 'argocd.argoproj.io/', 'sync-wave'),
  });

  return manifests.flatMap(manifest => {
    const order = syncOrderOf(manifest);
    const late = needsOf(manifest)
      .filter(need => areLater(makersOf(need), manifest))
      .filter(need =>
        checkout
          .bringersOf(cluster, need)
          .every(
            ref => ref === release.ref || context.precedence.timing(release.ref, ref) === 'after',
          ),
      )
      .map(need => makersOf(need)[0]);
    if (late.length > 0) {
      const needed = uniqueBy(late, nameKey);
      const asHook =
        order.phase === 'PreSync'
          ? 'Make it a PreSync hook too, in an earlier wave'
          : `Move it to wave ${order.wave} or earlier`;
      return draft(
        manifest,
        needed,
        `The first sync of ${named(release.id)} cannot finish: it waits for ${withOrder(manifest)}, which needs ${listed(needed.map(withOrder))}.`,
        `Apply ${listed(needed.map(named))} earlier. ${asHook}. Or move ${named(manifest)} to ${orderInWords(syncOrderOf(needed[0]))}.`,
      );
    }
    const users = usersOf(manifest);
    if (!areLater(users, manifest) || !bindsOnUse(manifest, checkout)) return [];
    return draft(
      manifest,
      users,
      `The first sync of ${named(release.id)} cannot finish: it waits for ${withOrder(manifest)}, whose storage class binds it only when ${withOrder(users[0])} uses it.`,
      `Move ${named(manifest)} to ${orderInWords(syncOrderOf(users[0]))}.`,
    );
  });
}

/** A parent that waits for an Application never gets to the later one that it needs. */
function amongApplications(
  declared: Declared,
  context: DeclaredContext,
  checkout: CheckoutFacts,
): Draft[] {
  const { release } = declared;
  const app = recordAs(declared, APPLICATION);
  // Nothing waits for the Applications of an ApplicationSet.
  if (!app || !gatesWaves(context.view, app) || checkout.declarationsOf(release.ref)[0]?.madeBy)
    return [];
  const needs = (checkout.renderingOf(release.ref)?.manifests ?? [])
    // The operator of a custom resource may be allowed to catch up.
    .filter(
      manifest =>
        !context.view.kinds.isCustom(manifest) ||
        isKind(manifest, { group: 'external-secrets.io', kind: 'ExternalSecret' }),
    )
    .flatMap(manifest => needsOf(manifest).map(need => ({ manifest, need })));
  return uniqueBy(needs, ({ need }) => nameKey(need)).flatMap(({ manifest, need }): Draft[] => {
    const brought = { ...need, cluster: release.destination.cluster ?? '' };
    const bringers = checkout.bringersOf(brought.cluster, need);
    const bringer = context.releases.get(bringers[0])?.release;
    const isLater = (ref: string): boolean =>
      context.precedence.timing(release.ref, ref, { brought }) === 'after';
    if (!bringer || !bringers.every(isLater)) return [];
    return [
      {
        severity: 'error',
        message: `${named(manifest)} of ${named(app)} needs ${named(need)}, which ${named(bringer.id)} brings in a later wave. On a new cluster that wave never starts.`,
        fix: `Have ${named(need)} applied in an earlier sync wave than ${named(app)}.`,
        related: [bringer.ref, refOf(brought)],
        place: checkout.placeOf(manifest, need.name),
      },
    ];
  });
}

export const waveDeadlock: Rule = {
  name: 'wave-deadlock',
  needs: 'observed',
  // A cluster shows what a Pod needs only when the Pod fails for lack of it.
  onRelease(judged) {
    const app = recordAs(judged, APPLICATION);
    const [found] =
      app && runningOperation(app)
        ? judged.problems.flatMap(problem => laterWaveNeed(judged.release, problem) ?? [])
        : [];
    if (!app || !found) return undefined;
    const { dependant, missing } = found;
    return {
      severity: 'error',
      message: `The sync of ${named(app)} cannot finish: it waits for ${named(dependant)}, which needs ${named(missing)}, and applies that only later.`,
      fix: `${moveEarlierAdvice(missing, dependant)} Then terminate the sync.`,
      action: 'terminate',
      related: [dependant, missing].map(refOf),
    };
  },
  inCheckout(declared, context) {
    const { checkout } = context;
    if (!checkout || !recordAs(declared, APPLICATION)) return undefined;
    return [
      ...inManifests(declared, context, checkout),
      ...amongApplications(declared, context, checkout),
    ];
  },
};
