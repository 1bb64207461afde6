import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { EntityRefLink, useEntity } from '@backstage/plugin-catalog-react';
import { STATUSES, type EntityResponse } from '@gitops-health/plugin-gitops-common';
import type { ReactNode } from 'react';
import { Answer } from '../common/Answer';
import { ClusterScope } from '../common/ClusterScope';
import { Folded } from '../common/Folded';
import { Notice } from '../common/Notice';
import { ShowMore } from '../common/ShowMore';
import { count } from '../common/words';
import { distinct } from '../data/distinct';
import { useLivePages } from '../data/useLive';
import { findingKey } from '../diagnostics/FindingCard';
import { WarningsContext } from './warningsContext';

const PAGE_SIZE = 25;

export interface EntityView {
  /** With `omitted`, `health` has only the worst of the entity's releases. */
  children(health: EntityResponse): ReactNode;
  /** `offered` says so and has "Show more". `hidden` is for a view that does not list them. */
  paging?: 'offered' | 'hidden';
}

export function totalOf({ releases, omitted = 0 }: EntityResponse): number {
  return releases.length + omitted;
}

/** `3 failing, 40 healthy` */
export function describeCounts({ counts }: EntityResponse): string {
  return STATUSES.filter(status => counts[status] > 0)
    .map(status => count(counts[status], status, status))
    .join(', ');
}

function merge(pages: EntityResponse[]): EntityResponse {
  const releases = distinct(
    pages.flatMap(page => page.releases),
    ({ ref }) => ref,
  );
  const findings = distinct(
    pages.flatMap(page => page.findings),
    findingKey,
  );
  const omitted = Math.max(0, totalOf(pages[0]) - releases.length);
  return { ...pages[0], releases, findings, omitted };
}

function PagedHealth({
  entityRef,
  paging = 'offered',
  children,
}: EntityView & { entityRef: string }): JSX.Element {
  const live = useLivePages('/v1/entities/{kind}/{namespace}/{name}', {
    path: parseEntityRef(entityRef),
    query: { logLines: true, limit: PAGE_SIZE },
  });
  return (
    <Answer live={live} what="this entity's releases">
      {pages => {
        const health = merge(pages);
        const progress = `${health.releases.length} of ${count(totalOf(health), 'release')}`;
        const partial =
          health.omitted && paging === 'offered'
            ? `Only the worst ${progress} are shown. In all: ${describeCounts(health)}.`
            : undefined;
        return (
          <ClusterScope clusters={health.clusters}>
            {health.warnings.map(warning => (
              <Notice key={warning} severity="warning">
                {warning}
              </Notice>
            ))}
            {partial && <Notice severity="info">{partial}</Notice>}
            {health.unmatched && (
              <Notice severity="warning" title="No release was found for:">
                <Folded items={health.unmatched} limit={3} gap={0} keyOf={ref => ref}>
                  {ref => (
                    <EntityRefLink entityRef={ref} hideIcon color="inherit" underline="always" />
                  )}
                </Folded>
              </Notice>
            )}
            <WarningsContext.Provider value={health.warnings.concat(partial ?? [])}>
              {children(health)}
            </WarningsContext.Provider>
            {partial && <ShowMore live={live} progress={progress} />}
          </ClusterScope>
        );
      }}
    </Answer>
  );
}

/** Loads the health of the current entity, with all that limits how far it can be trusted. */
export function EntityHealth(props: EntityView): JSX.Element {
  const entityRef = stringifyEntityRef(useEntity().entity);
  // The key keeps one entity's pages from showing while the next one's load.
  return <PagedHealth key={entityRef} entityRef={entityRef} {...props} />;
}
