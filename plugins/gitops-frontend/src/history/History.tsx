import {
  compareStatus,
  type HistoryEntry,
  type HistoryResponse,
  type PortalRelease,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import Paper from '@material-ui/core/Paper';
import { DateTime } from 'luxon';
import { Answer } from '../common/Answer';
import { Folded } from '../common/Folded';
import { Muted, Panel, Part, Row, Section, Stack } from '../common/layout';
import { ClusterName, ReleaseLink } from '../common/names';
import { ShowMore } from '../common/ShowMore';
import { formatTime } from '../common/Time';
import { clusterOf } from '../common/words';
import type { Subject } from '../data/useBackend';
import { useLivePages } from '../data/useLive';
import { Revision } from '../releases/Revision';
import { Delivery } from './Delivery';
import { TimelineEntry } from './TimelineEntry';

const PAGE_SIZE = 20;

type ReleaseOf = (ref: string) => PortalRelease | undefined;

function byDay(entries: HistoryEntry[]): [string, HistoryEntry[]][] {
  const days = new Map<string, HistoryEntry[]>();
  for (const entry of entries) {
    const day = DateTime.fromISO(entry.at).toLocaleString(DateTime.DATE_HUGE);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return [...days];
}

function LastGood(
  props: Pick<HistoryResponse, 'lastGood'> & { releaseOf: ReleaseOf },
): JSX.Element {
  const statusOf = (ref: string): Status => props.releaseOf(ref)?.status ?? 'healthy';
  // The reader looks for the revision to go back to, so the releases that fail come first.
  const items = Object.entries(props.lastGood).sort(([a], [b]) =>
    compareStatus(statusOf(a), statusOf(b)),
  );
  return (
    <Section title="Last good revision">
      <Panel>
        <Folded items={items} limit={4} keyOf={([ref]) => ref}>
          {([ref, { revision, at, destination }]) => (
            <Row gap={1.5}>
              <ClusterName name={destination ?? clusterOf(ref) ?? ''} past />
              <ReleaseLink release={ref} />
              <span>
                <Muted>revision</Muted>{' '}
                <Revision revision={revision} source={props.releaseOf(ref)?.source?.url} />
              </span>
              <Muted>{formatTime(at)}</Muted>
            </Row>
          )}
        </Folded>
      </Panel>
    </Section>
  );
}

/** The timeline of an entity or a release, newest first. `releases` supply tool names and links to commits. */
export function History(props: { subject: Subject; releases: PortalRelease[] }): JSX.Element {
  const live = useLivePages('/v1/history', { query: { ...props.subject, limit: PAGE_SIZE } });
  const releaseOf: ReleaseOf = ref => props.releases.find(r => r.ref === ref);

  return (
    <Answer live={live} what="the history">
      {pages => {
        const [{ lastGood }] = pages;
        const days = byDay(pages.flatMap(page => page.entries));
        return (
          <Stack gap={3}>
            <Delivery subject={props.subject} />
            {Object.keys(lastGood).length > 0 && (
              <LastGood lastGood={lastGood} releaseOf={releaseOf} />
            )}
            <Section
              title="Timeline"
              controls={<Muted>Times are in {DateTime.now().offsetNameShort}</Muted>}
            >
              {days.length === 0 && (
                <Panel>
                  Nothing is recorded yet. Status changes, and deploys that change a workload or a
                  chart, will appear here.
                </Panel>
              )}
              {days.map(([day, entries]) => (
                <Part key={day} label={day}>
                  <Paper>
                    <Stack component="ol" gap={0}>
                      {entries.map(entry => (
                        <TimelineEntry
                          key={entry.id}
                          entry={entry}
                          release={releaseOf(entry.ref)}
                        />
                      ))}
                    </Stack>
                  </Paper>
                </Part>
              ))}
              <ShowMore live={live} />
            </Section>
          </Stack>
        );
      }}
    </Answer>
  );
}
