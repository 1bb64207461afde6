import { recordsOf } from '../diagnosis/changes';
import type { Judged } from '../diagnosis/Releases';
import type { Controller } from '../graph/controllers';
import type { Member, Release } from '../release/Release';
import { kindKey, objectKey, refOf, type ObjectRecord } from '../store/record';
import { groupBy, unique } from '../util/collections';
import { listed, named } from '../util/words';
import { foreignFinalizers } from './finalizers';
import type { Draft, Rule, RuleContext } from './Rule';

/** Deleting `release` removes `member`, and with it the object that is being followed. */
interface Removal {
  release: Release;
  member: Member;
}

/** The releases whose deletion reaches an object, nearest first. */
function removals({ releases }: RuleContext, object: ObjectRecord): Removal[] {
  const found: Removal[] = [];
  for (let record: ObjectRecord | undefined = object; record;) {
    const { key }: ObjectRecord = record;
    const holder = releases
      .holdersOf(key)
      .find(ref => releases.has(ref) && found.every(step => step.release.ref !== ref));
    const release: Release | undefined = releases.get(holder ?? '')?.release;
    const member = release?.members.find(
      each => each.name === record?.name && objectKey(each) === key,
    );
    if (
      !release ||
      !member ||
      release.deletion === 'keeps' ||
      release.tool.keepsOnDeletion?.(record)
    )
      break;
    found.push({ release, member });
    record = release.record;
  }
  return found;
}

function hazard(
  context: RuleContext,
  objects: ObjectRecord[],
  controller: Controller,
): Draft | undefined {
  const home = context.releases.get(controller.release)?.release;
  const runner = controller.workload ?? (home?.deletion === 'keeps' ? undefined : home?.record);
  const ofController = runner ? removals(context, runner) : [];
  const [clash] = objects.flatMap(object => {
    const own = removals(context, object).find(step =>
      ofController.some(({ release }) => release === step.release),
    );
    const other = ofController.find(({ release }) => release === own?.release);
    if (!own || !other) return [];
    // The highest wave goes first, and is waited for.
    const safe =
      own.release.deletion === 'by-wave' && (own.member.wave ?? 0) > (other.member.wave ?? 0);
    return safe ? [] : [{ own, other }];
  });
  if (!clash || !home || !runner) return undefined;

  const { own, other } = clash;
  const parent = own.release;
  const earlier =
    parent.deletion === 'by-wave' && (other.member.wave ?? 0) > (own.member.wave ?? 0);
  const finalizers = listed(
    unique(objects.flatMap(object => foreignFinalizers(context.view.kinds, object))),
  );
  // The release that installs the tool itself is seldom deleted but with its cluster.
  const isBootstrap = parent.members.some(member => refOf(member) === parent.ref);
  return {
    severity: isBootstrap ? 'info' : 'warning',
    message: `Deleting ${named(parent.id)} would hang: it removes ${named(runner)} ${earlier ? 'before' : 'at the same time as'} ${listed(objects.map(named))}. Only that controller removes the finalizer ${finalizers}. The controller is probably installed by ${named(home.id)}: ${controller.evidence.join('; ')}.`,
    fix:
      parent.tool.deletionOrderAdvice?.(own.member, other.member) ??
      `Remove ${named(own.member)} first, in a change of its own. Remove ${named(other.member)} only after that deletion has finished: ${parent.tool.title} does not order its deletions.`,
    related: unique([controller.release, parent.ref, ...objects.slice(0, 10).map(refOf)]),
  };
}

export const teardownHazard: Rule = {
  name: 'teardown-hazard',
  needs: 'observed',
  onRelease({ release }: Judged, context) {
    const own = release.members.filter(
      member => !context.view.kinds.isRelease(member) && !member.foreign,
    );
    const finalized = recordsOf(context.view, own).filter(
      record =>
        record.deletedAt === undefined && foreignFinalizers(context.view.kinds, record).length > 0,
    );
    return [...groupBy(finalized, kindKey).values()].flatMap(objects => {
      const controller = context.graph.controllerOf(objects[0]);
      return (controller && hazard(context, objects, controller)) ?? [];
    });
  },
};
