import type { DeliveryFigures, Median } from '@gitops-health/plugin-gitops-common';
import { useTheme } from '@material-ui/core/styles';
import { DateTime } from 'luxon';
import { Facts } from '../common/Facts';
import { Muted, Panel, Part, Row, Section, Stack } from '../common/layout';
import { count, formatSeconds } from '../common/words';
import type { Subject } from '../data/useBackend';
import { useLive } from '../data/useLive';

const DAYS = 30;
const BAR = { step: 10, width: 8, height: 40 };

/** A bar for each day, with the failed deploys at its foot. */
function Chart({ days, to }: Pick<DeliveryFigures, 'days'> & { to: string }): JSX.Element {
  const { palette } = useTheme();
  const unit = BAR.height / Math.max(...days.map(({ deploys }) => deploys), 3);
  const last = DateTime.fromISO(to, { zone: 'utc' }).startOf('day');
  const width = (DAYS + 1) * BAR.step;
  return (
    <svg width={width} height={BAR.height + 2} role="img" aria-label="Deploys per day">
      <rect y={BAR.height + 1} width={width} height={1} fill={palette.divider} />
      {days.map(({ date, deploys, failed }) => {
        const age = last.diff(DateTime.fromISO(date, { zone: 'utc' })).as('days');
        const bar = (amount: number, fill: string): JSX.Element => (
          <rect
            x={(DAYS - age) * BAR.step}
            y={BAR.height - amount * unit}
            width={BAR.width}
            height={amount * unit}
            fill={fill}
          />
        );
        return (
          <g key={date}>
            <title>{`${date}: ${count(deploys, 'deploy')}, ${failed} failed`}</title>
            {bar(deploys, palette.status.running)}
            {bar(failed, palette.status.error)}
          </g>
        );
      })}
    </svg>
  );
}

function describeMedian(median: Median | undefined, noun: string): JSX.Element | undefined {
  return (
    median && (
      <>
        {formatSeconds(median.seconds)} <Muted>median of {count(median.count, noun)}</Muted>
      </>
    )
  );
}

/** The delivery figures of each environment that has had a deploy. */
export function Delivery({ subject }: { subject: Subject }): JSX.Element | null {
  const { data } = useLive('/v1/delivery', { query: { ...subject, days: DAYS } });
  const environments = data?.environments.filter(({ deploys }) => deploys > 0) ?? [];
  if (!data || environments.length === 0) return null;
  return (
    <Section title={`Delivery in the last ${DAYS} days`}>
      <Panel>
        <Stack>
          {environments.map(figures => (
            <Part key={figures.environment} label={figures.environment}>
              <Row spread gap={4}>
                <Facts
                  facts={{
                    Deploys: figures.deploys,
                    Failed: `${figures.failed} (${Math.round(100 * (figures.failedShare ?? 0))}%)`,
                    'Time to recover': describeMedian(figures.timeToRecover, 'incident'),
                    'Commit to ready': describeMedian(figures.commitToReady, 'deploy'),
                  }}
                />
                <Stack gap={0.25}>
                  <Chart days={figures.days} to={data.to} />
                  <Muted>Deploys per day, failed ones in red</Muted>
                </Stack>
              </Row>
            </Part>
          ))}
        </Stack>
      </Panel>
    </Section>
  );
}
