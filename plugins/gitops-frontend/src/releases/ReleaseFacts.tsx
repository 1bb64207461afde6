import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Facts } from '../common/Facts';
import { Code, Muted } from '../common/layout';
import { Link } from '../common/Link';
import { webUrl } from '../common/links';
import { ObjectName } from '../common/names';
import { Time } from '../common/Time';
import { count } from '../common/words';

function Source({ source }: Required<Pick<PortalRelease, 'source'>>): JSX.Element {
  const { url = '', path, ref } = source;
  const link = webUrl(url);
  return (
    <>
      {link ? <Link to={link}>{url}</Link> : url}{' '}
      <Code>{[path, ref && `at ${ref}`].filter(Boolean).join(' ')}</Code>
    </>
  );
}

/** Where a release comes from, and what its tool says of it. */
export function ReleaseFacts({ release }: { release: PortalRelease }): JSX.Element {
  const { source, controller, parent, lastChange, slice, destination, cluster } = release;
  return (
    <Facts
      facts={{
        Source: source && <Source source={source} />,
        'Applied by': parent && <ObjectName object={parent} isRelease />,
        'Managed from': destination && cluster,
        "This entity's slice": slice && count(slice.length, 'workload'),
        'Last change': lastChange && (
          <>
            {lastChange.description}{' '}
            <Muted>
              <Time at={lastChange.at} cluster={cluster} />
            </Muted>
          </>
        ),
        [`${release.toolTitle} says`]: [controller.word, controller.message]
          .filter(Boolean)
          .join(': '),
      }}
    />
  );
}
