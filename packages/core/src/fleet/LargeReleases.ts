import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Judged } from '../diagnosis/Releases';
import { isInScope, type Link } from '../diagnosis/verdict';
import type { Member, Release } from '../release/Release';
import { PART_SIZES, Parts, type Part } from '../store/Parts';
import { Readers } from '../store/Readers';
import { parseObjectKey, refOf } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';

interface Kept {
  release: Release;
  /** What describing it read. */
  description: Part;
  parts: Parts;
  /** Since the last call of `changesSince`. */
  seen?: { token: string; causes: Link[]; touched: Set<Part> };
}

/** Of a large release. @public */
export interface MemberChanges {
  /** For the next call. */
  token: string;
  /** The refs of the members whose slices may have changed. Undefined where any may have. */
  members?: string[];
}

const NO_MEMBERS = { members: new Set<string>() };

/** Keeps the description of each large release, and the parts that were derived from its members. */
export class LargeReleases {
  private readonly byRef = new Map<string, Kept>();
  private readonly byMembers = new WeakMap<readonly unknown[], Parts>();
  private readonly readers = new Readers<Part>();

  readonly partsOf = (members: readonly unknown[]): Parts | undefined =>
    this.byMembers.get(members);

  /** Gives the releases that read the key. */
  touch(key: string): string[] {
    return this.readers.of(key).map(part => {
      part.wakeAt = 0;
      this.byRef.get(part.ref)?.seen?.touched.add(part);
      return part.ref;
    });
  }

  /** Calls `describe`, unless the release is large and nothing that its description read has changed. */
  describe(view: View, ref: string, describe: () => Release | undefined): Release | undefined {
    const kept = this.byRef.get(ref);
    if (kept && !view.passed(kept.description.wakeAt)) return kept.release;
    this.forget(ref);
    const described = describe();
    if (!described || described.members.length < PART_SIZES.largeFrom) return described;

    // A copy, since the list is what finds the parts, and a tool may give the same one again.
    const release = { ...described, members: [...described.members] };
    const description = { ref, items: [], wakeAt: view.wakeAt };
    this.readers.track(description, view.reads);
    view.reads.clear();
    const parts = new Parts(ref, release.members, this.readers);
    this.byRef.set(ref, { release, description, parts });
    this.byMembers.set(release.members, parts);
    return release;
  }

  forget(ref: string): void {
    const kept = this.byRef.get(ref);
    if (!kept) return;
    kept.parts.forget();
    this.readers.track(kept.description, []);
    this.byRef.delete(ref);
    this.byMembers.delete(kept.release.members);
  }

  /** What has changed since the call that gave `token`. Undefined for a release that is not large. */
  changesSince({ release, verdict }: Judged, token?: string): MemberChanges | undefined {
    const kept = this.byRef.get(release.ref);
    if (kept?.release.members !== release.members) return undefined;
    const { seen } = kept;
    kept.seen = { token: randomUUID(), causes: verdict.causes, touched: new Set() };
    const changes = { token: kept.seen.token };
    if (!seen || seen.token !== token) return changes;
    if (!isDeepStrictEqual(ofEverySlice(seen.causes), ofEverySlice(verdict.causes))) return changes;

    // A Service's problem, for one, belongs to the slice of a workload in another part.
    const blamed = [
      ...without(seen.causes, verdict.causes),
      ...without(verdict.causes, seen.causes),
    ];
    const members = [
      ...[...seen.touched].flatMap(({ items }) => items as Member[]),
      ...present(blamed.map(({ problem }) => problem.effect.member)).map(parseObjectKey),
    ];
    return { ...changes, members: members.map(refOf) };
  }
}

/** Without the chains, which can be too deep to compare. */
function ofEverySlice(causes: Link[]): unknown[] {
  return causes
    .filter(link => isInScope(link, NO_MEMBERS))
    .map(link => ({ ...link, next: link.next?.ref, tail: undefined }));
}

function without(links: Link[], others: Link[]): Link[] {
  const problems = new Set(others.map(({ problem }) => problem));
  return links.filter(({ problem }) => !problems.has(problem));
}
