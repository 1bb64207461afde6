import { worstStatus, type Finding, type PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Folded } from '../common/Folded';
import { Muted, Panel, Row, Section, Stack } from '../common/layout';
import { ObjectName } from '../common/names';
import { StatusLabel } from '../common/StatusLabel';
import { useUrlState } from '../common/useUrlState';
import { count, isFault } from '../common/words';
import { clusterOfRelease, notesOf } from '../releases/releaseWords';
import { CauseCard } from './CauseCard';
import { overviewOf } from './overviewOf';
import { CopyReportButton } from './CopyReportButton';
import { FindingCard, findingKey, worstFindingsFirst } from './FindingCard';
import { rootCauses, type RootCause } from './rootCauses';

// Each open cause asks its cluster for a log, and a Group may hold hundreds.
const CAUSES_AT_FIRST = 5;
const FINDINGS_AT_FIRST = 8;

function savedCauses(releases: PortalRelease[]): RootCause[] {
  return releases.flatMap(({ captured }) => (captured ? { cause: captured, releases: [] } : []));
}

/** A cause that probably leads to another is named in that one, unless a link asks for it. */
function eachOnce(causes: RootCause[], linked?: string): RootCause[] {
  const named = new Set(causes.map(({ cause }) => overviewOf(cause).likelyCause?.id));
  return causes.filter(({ cause }) => cause.id === linked || !named.has(cause.id));
}

function headingOf(causes: RootCause[]): string {
  const faults = causes.filter(({ cause }) => isFault(overviewOf(cause).status));
  if (faults.length > 0) return count(faults.length, 'root cause');
  const warnings = causes.filter(
    ({ cause }) => cause.status === 'progressing' && cause.category !== 'progress',
  );
  return warnings.length > 0
    ? `${count(warnings.length, 'problem')}, not yet counted as a failure`
    : 'Nothing is broken';
}

/** Root causes first, then what was saved of failures that are gone, then findings. */
export function Diagnostics(props: {
  /** Names the subject in a copied report. */
  name: string;
  releases: PortalRelease[];
  findings: Finding[];
}): JSX.Element {
  const { releases } = props;
  const linked = useUrlState().get('cause');
  const causes = eachOnce(rootCauses(releases), linked);
  const shown = Math.max(CAUSES_AT_FIRST, causes.findIndex(root => root.cause.id === linked) + 1);
  const saved = savedCauses(releases);
  const findings = worstFindingsFirst(props.findings);
  const status = worstStatus(releases.map(release => release.status));
  const noted = releases.filter(release => notesOf(release).length > 0);

  return (
    <Stack gap={3}>
      <Section
        title={headingOf(causes)}
        controls={
          <CopyReportButton
            title={`${props.name} is ${status}`}
            causes={[...causes, ...saved]}
            findings={findings}
            releases={releases}
          />
        }
      >
        {causes.length === 0 ? (
          <Panel>
            <Row gap={1.5}>
              <StatusLabel status={status} />
              {count(releases.length, 'release')} checked.
            </Row>
          </Panel>
        ) : (
          <Folded items={causes} limit={shown} gap={2} keyOf={root => root.cause.id}>
            {root => <CauseCard root={root} findings={findings} />}
          </Folded>
        )}
      </Section>

      {saved.length > 0 && (
        <Section title="Saved from the failed attempt">
          <Muted>
            This evidence is no longer in the cluster. It was saved when the release failed.
          </Muted>
          {saved.map(root => (
            <CauseCard key={`${root.cause.release} ${root.cause.id}`} root={root} />
          ))}
        </Section>
      )}

      {findings.length > 0 && (
        <Section title={count(findings.length, 'finding')}>
          <Folded items={findings} limit={FINDINGS_AT_FIRST} gap={2} keyOf={findingKey}>
            {finding => <FindingCard finding={finding} />}
          </Folded>
        </Section>
      )}

      {noted.length > 0 && (
        <Section title="Notes">
          <Panel>
            <Folded items={noted} limit={5} gap={1.5} keyOf={release => release.ref}>
              {release => (
                <>
                  <ObjectName object={release.ref} isRelease />{' '}
                  <Muted>in {clusterOfRelease(release)}</Muted>
                  {notesOf(release).map(note => (
                    <div key={note}>{note}</div>
                  ))}
                </>
              )}
            </Folded>
          </Panel>
        </Section>
      )}
    </Stack>
  );
}
