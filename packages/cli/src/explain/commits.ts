import { Git, withCommits, type Fleet } from '@gitops-health/core';
import type { ReleaseReport } from '@gitops-health/core/model';
import {
  checkoutFolder,
  hasAnySource,
  requireCheckout,
  sourcesIn,
  type CheckoutOptions,
} from '../checkout';

/** Adds the suspect commits to each diagnosis. A blocked release gets those of its root cause. */
export async function addCommits(
  releases: ReleaseReport[],
  fleet: Fleet,
  options: CheckoutOptions,
): Promise<void> {
  const git = new Git({ folder: checkoutFolder(options), fetch: false });
  await requireCheckout(git, options);
  const open = await sourcesIn(git, options);
  for (const { ref, diagnosis } of releases) {
    const origin = diagnosis?.change && fleet.origin(ref);
    if (!origin || !diagnosis.change) continue;
    if (options.checkout || (await hasAnySource(open, origin.sources)))
      diagnosis.change = await withCommits(diagnosis.change, origin, open);
  }

  const byRef = new Map(releases.map(({ ref, diagnosis }) => [ref, diagnosis]));
  for (const { diagnosis } of releases) {
    const root = byRef.get(diagnosis?.release ?? '');
    if (diagnosis && root?.change && root.id === diagnosis.id) diagnosis.change = root.change;
  }
}
