import { refOf, type ObjectId } from '../store/record';
import { groupBy, present, unique } from '../util/collections';
import { listed, named } from '../util/words';
import type { Declared, DeclaredContext, Draft, Rule } from './Rule';
import { unorderedNeeds, type UnorderedNeed } from './unorderedNeeds';

function isCrdAfterUse({ object, timing }: UnorderedNeed): boolean {
  return !object && timing !== 'unordered';
}

/** One finding for each release that brings something. It is the first of `related`. */
function byBringer(
  { release }: Declared,
  { releases, checkout, precedence }: DeclaredContext,
  needs: UnorderedNeed[],
  describe: (
    own: UnorderedNeed[],
    bringer: string,
    advice: string,
  ) => Pick<Draft, 'message' | 'fix'>,
): Draft[] {
  const lineOf = (ref: string): ObjectId[] =>
    precedence.lineOf(ref).flatMap(each => releases.get(each)?.release.id ?? []);
  return [...groupBy(needs, ({ bringer }) => bringer)].flatMap(([ref, own]) => {
    const bringer = releases.get(ref)?.release;
    if (!bringer) return [];
    // An order can be declared only between releases of one kind.
    const advice =
      release.tool.orderAdvice?.(lineOf(ref), lineOf(release.ref)) ??
      `Deploy ${named(bringer.id)} before ${named(release.id)}.`;
    const { user, object } = own[0];
    const [declaration] = checkout?.declarationsOf(release.ref) ?? [];
    const manifest =
      user && own[0].timing === 'together'
        ? checkout
            ?.renderingOf(release.ref)
            ?.manifests.find(each => each.kind === user.kind && each.name === user.name)
        : undefined;
    const at = manifest ?? declaration;
    return {
      severity: 'warning' as const,
      ...describe(own, named(bringer.id), advice),
      related: unique([ref, ...own.map(need => refOf(need.object ?? need.user ?? release.id))]),
      place: at && checkout?.placeOf(at, ...(object && !user ? ['spec:', object.name] : [])),
    };
  });
}

export const undeclaredDependency: Rule = {
  name: 'undeclared-dependency',
  needs: 'declared',
  onRelease(declared, context) {
    const needs = unorderedNeeds(declared, context).filter(need => !isCrdAfterUse(need));
    return byBringer(declared, context, needs, (own, bringer, advice) => {
      const used = listed(
        own.map(({ object, user }) => (object ? named(object) : `the kind ${user?.kind}`)),
        6,
      );
      const order = own.some(({ timing }) => timing === 'unordered')
        ? 'nothing orders the two'
        : 'that is deployed only later';
      return {
        message: `${named(declared.release.id)} uses ${used}, which ${bringer} brings, but ${order}. On a new cluster it fails until that is there.`,
        fix: advice,
      };
    });
  },
};

export const crdAfterUse: Rule = {
  name: 'crd-after-use',
  needs: 'declared',
  onRelease(declared, context) {
    const needs = unorderedNeeds(declared, context).filter(isCrdAfterUse);
    return byBringer(declared, context, needs, (own, bringer, advice) => {
      const objects = listed(
        present(own.map(({ user }) => user && (own.length > 1 ? user.kind : named(user)))),
        6,
      );
      const isTogether = own[0].timing === 'together';
      return {
        message: `${named(declared.release.id)} applies ${own.length > 1 ? 'the kinds ' : ''}${objects} ${isTogether ? 'together with' : 'before'} ${bringer}, which brings the ${own.length > 1 ? 'CRDs' : 'CRD'}. On a new cluster that fails, and can keep the CRD from ever being installed.`,
        fix: `Move ${own.length > 1 ? 'those objects' : objects} to a release that is deployed after ${bringer}.${isTogether ? '' : ` Or change the order. ${advice}`}`,
      };
    });
  },
};
