import { worstStatus, type Finding, type PortalRelease } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { Folded } from '../common/Folded';
import { Code, Muted, Panel, Row, Section, Stack } from '../common/layout';
import { ObjectName } from '../common/names';
import { Notice } from '../common/Notice';
import { StatusCard, StatusLabel } from '../common/StatusLabel';
import { count, isFault } from '../common/words';
import { notesOf } from '../releases/releaseWords';
import { CauseDetails } from './CauseDetails';
import { CauseHeadline } from './CauseHeadline';
import { CopyReportButton } from './CopyReportButton';
import { FindingCard, findingKey, worstFindingsFirst } from './FindingCard';
import { LogLine } from './LogLine';
import { Reach } from './Reach';
import { rootCauses, type RootCause } from './rootCauses';

// Each open cause asks its cluster for a log, and a Group may hold hundreds.
const CAUSES_AT_FIRST = 5;
const FINDINGS_AT_FIRST = 8;

function CauseCard(props: { root: RootCause; findings?: Finding[]; saved?: boolean }): JSX.Element {
  const { root, findings = [], saved } = props;
  const { cause, status } = root;
  // A finding on the chain may change what to do, so it is shown with the cause too.
  const related = findings.filter(
    ({ severity, subject }) => severity === 'error' && cause.chain.includes(subject),
  );
  return (
    <StatusCard status={saved ? 'unknown' : status}>
      <Box p={2}>
        <Stack>
          <Stack gap={1}>
            <CauseHeadline cause={cause} status={status} />
            <Box component="h3" m={0} fontSize={16} lineHeight={1.4}>
              {cause.summary}
            </Box>
            <LogLine of={cause} />
            {related.map(finding => (
              <Notice key={findingKey(finding)} severity="warning">
                {finding.message} See the finding <Code>{finding.rule}</Code> below.
              </Notice>
            ))}
          </Stack>
          <CauseDetails
            cause={cause}
            lastChange={root.lastChange}
            reported={root.reported}
            saved={saved}
          >
            {!saved && <Reach holdsUp={cause.holdsUp} releases={root.releases} />}
          </CauseDetails>
        </Stack>
      </Box>
    </StatusCard>
  );
}

function savedCauses(releases: PortalRelease[]): RootCause[] {
  return releases.flatMap(({ captured, ref, status }) =>
    captured ? { cause: captured, status: captured.status, releases: [{ ref, status }] } : [],
  );
}

/** Root causes first, then what was saved of failures that are gone, then findings. */
export function Diagnostics(props: {
  /** Names the subject in a copied report. */
  name: string;
  releases: PortalRelease[];
  findings: Finding[];
}): JSX.Element {
  const { releases } = props;
  const causes = rootCauses(releases);
  const faults = causes.filter(root => isFault(root.status)).length;
  const saved = savedCauses(releases);
  const findings = worstFindingsFirst(props.findings);
  const status = worstStatus(releases.map(release => release.status));
  const noted = releases.filter(release => notesOf(release).length > 0);

  return (
    <Stack gap={3}>
      <Section
        title={faults > 0 ? count(faults, 'root cause') : 'No problems found'}
        controls={
          <CopyReportButton
            title={`${props.name} is ${status}`}
            causes={[...causes, ...saved]}
            findings={findings}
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
          <Folded items={causes} limit={CAUSES_AT_FIRST} gap={2} keyOf={root => root.cause.id}>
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
            <CauseCard key={root.releases[0].ref} root={root} saved />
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
                  <ObjectName object={release.ref} isRelease /> <Muted>in {release.cluster}</Muted>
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
