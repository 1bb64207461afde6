import { deliveryFigures } from './deliveryFigures';

const at = (day: number, minute = 0) => Date.UTC(2026, 5, day, 12, minute);
const deploy = (day: number, outcome?: string, more = {}): any => ({
  type: 'deploy',
  at: at(day),
  outcome,
  ...more,
});
const incident = (status: string, more = {}): any => ({
  type: 'incident',
  at: at(2),
  status,
  ...more,
});

it('counts deploys and failures by day, without rollbacks and running deploys', () => {
  const figures = deliveryFigures(
    [
      deploy(3, 'running'),
      deploy(2, 'rolled-back', { isRollback: true }),
      deploy(2, 'failed'),
      incident('failing', { deploySeq: 3 }),
      deploy(2, undefined),
      deploy(1, 'succeeded'),
      // As version 0.1.0 wrote a failed deploy.
      incident('failing', { changed: true }),
    ],
    new Map(),
  );
  expect(figures).toEqual({
    deploys: 4,
    failed: 2,
    failedShare: 0.5,
    days: [
      { date: '2026-06-01', deploys: 1, failed: 0 },
      { date: '2026-06-02', deploys: 3, failed: 2 },
    ],
  });
});

it('gives medians, and how many each rests on', () => {
  const [timed, untimed] = [1, 2].map(day => deploy(day, 'succeeded', { endedAt: at(day, 10) }));
  const recoveries = [60, 120, 6000, undefined].map(secondsToRecover =>
    incident('failing', { secondsToRecover }),
  );
  const entries = [timed, untimed, ...recoveries, incident('blocked', { secondsToRecover: 1 })];
  expect(deliveryFigures(entries, new Map([[timed, [at(1, -2), at(1, -5)]]]))).toMatchObject({
    timeToRecover: { seconds: 120, count: 3 },
    commitToReady: { seconds: 900, count: 1 },
  });
});

it('gives no share of no deploys', () => {
  expect(deliveryFigures([], new Map())).toEqual({ deploys: 0, failed: 0, days: [] });
});
