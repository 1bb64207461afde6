import { EntityRefLink } from '@backstage/plugin-catalog-react';
import { parseRef, type Claimant } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { rootRouteRef } from '../routes';
import { useCluster } from './clusterContext';
import { Muted, Row } from './layout';
import { Link } from './Link';
import { useOptionalPath, useReleasePath } from './links';
import { Tag } from './StatusLabel';
import { count, nameOf } from './words';

/** A link to what a reason means. A controller's own code shares the entry that `docs` names. */
export function ReasonLink({ reason, docs }: { reason: string; docs?: string }): JSX.Element {
  const root = useOptionalPath(rootRouteRef);
  if (!root) return <>{reason}</>;
  return <Link to={`${root}/reasons#${docs?.split('#')[1] ?? reason}`}>{reason}</Link>;
}

/** A link to a release's own page, or plain text in an app without that page. */
export function ReleaseLink(props: PropsWithChildren<{ release: string }>): JSX.Element {
  const path = useReleasePath()(props.release);
  const text = props.children ?? nameOf(props.release);
  return path ? (
    <Link to={path} title={props.release}>
      {text}
    </Link>
  ) : (
    <span title={props.release}>{text}</span>
  );
}

/** `Deployment shop/web`, linked if it is a release. */
export function ObjectName(props: { object: string; isRelease?: boolean }): JSX.Element {
  const parts = parseRef(props.object);
  if (!parts) return <>{props.object}</>;
  const path = parts.namespace ? `${parts.namespace}/${parts.name}` : parts.name;
  return (
    <span>
      <Muted>{parts.kind}</Muted>{' '}
      {props.isRelease ? <ReleaseLink release={props.object}>{path}</ReleaseLink> : path}
    </span>
  );
}

/** A cluster, with its environment where the name does not tell it, and a warning if it is unreachable. */
export function ClusterName(props: {
  name: string;
  quiet?: boolean;
  /** It stands beside something of the past, which an outage does not put in doubt. */
  past?: boolean;
}): JSX.Element {
  const { name, quiet, past } = props;
  const cluster = useCluster(name);
  const environment = cluster?.environment;
  return (
    <Row component="span" gap={0.75}>
      {quiet ? <span>in cluster {name}</span> : <strong>{name}</strong>}
      {environment && environment !== name && <Muted>{environment}</Muted>}
      {cluster?.state === 'unreachable' && !past && <Tag alarm>Unreachable</Tag>}
    </Row>
  );
}

/** `checkout, owned by team-shop` */
export function ClaimantName({ claimant }: { claimant: Claimant }): JSX.Element {
  return (
    <span>
      <EntityRefLink entityRef={claimant.entityRef} hideIcon underline="always" />
      {claimant.owner && (
        <>
          <Muted>, owned by </Muted>
          <EntityRefLink
            entityRef={claimant.owner}
            defaultKind="group"
            hideIcon
            underline="always"
          />
        </>
      )}
    </span>
  );
}

/** Who holds a release. A shared one may have dozens of claimants. */
export function Claimants({ claimants }: { claimants: Claimant[] }): JSX.Element {
  if (claimants.length === 0) return <Muted>No entity</Muted>;
  return (
    <span>
      <ClaimantName claimant={claimants[0]} />
      {claimants.length > 1 && (
        <Muted>; {count(claimants.length - 1, 'other entity', 'other entities')}</Muted>
      )}
    </span>
  );
}

/** The teams behind a release, each once. */
export function Owners({ claimants }: { claimants: Claimant[] }): JSX.Element {
  const [first, ...rest] = new Set(claimants.map(({ owner, entityRef }) => owner ?? entityRef));
  if (!first) return <>no known owner</>;
  return (
    <>
      owned by <EntityRefLink entityRef={first} defaultKind="group" hideIcon underline="always" />
      {rest.length > 0 && ` and ${count(rest.length, 'other')}`}
    </>
  );
}
