import { iso, MINUTE, REF, START } from './__testUtils__/observations';
import { lastGoodByTool, placeToolEntries, presentToolEntry, withoutRecorded } from './toolEntries';

const HASH = '0f98b1f7eda33a4e9cfaab09506aa8094044085f';

const reported = (minute, revision, outcome = 'succeeded'): any => ({
  at: iso(START + minute * MINUTE),
  revision,
  outcome,
});
const recorded = (minute, status, details): any => ({
  at: START + minute * MINUTE,
  status,
  previousStatus: 'healthy',
  ...details,
});

it('keeps a deploy that changed no workload, beside one that the portal recorded', () => {
  const entries = placeToolEntries(REF, [reported(5, HASH), reported(1, HASH)]);
  const change = recorded(0, 'progressing', { changed: true, revision: `main@sha1:${HASH}` });
  expect(withoutRecorded(entries, [change])).toEqual([entries[0]]);
});

it('does not call a deploy healthy where the portal saw the release fail', () => {
  const [entry] = placeToolEntries(REF, [reported(5, '7')]);
  expect(presentToolEntry(entry, [recorded(1, 'failing', {})], false)).toMatchObject({
    status: 'failing',
    outcome: 'succeeded',
  });
});

it('orders entries of the same second, and drops those with no time', () => {
  const history = [reported(1, '3'), reported(1, '2'), { revision: '1', outcome: 'failed' }];
  const [newer, older, ...rest] = placeToolEntries(REF, history);
  expect([newer.key > older.key, rest]).toEqual([true, []]);
});

it('does not call a deploy healthy whose workloads the portal has never seen', () => {
  const [entry] = placeToolEntries(REF, [reported(5, '7')]);
  expect(presentToolEntry(entry, [], true).status).toBe('unknown');
});

it.each([
  ['failing', 'succeeded', '2', '1'],
  ['failing', 'running', '3', '2'],
  ['blocked', 'pending', '3', '2'],
])('names the last good revision of a %s release whose attempt is %s', (...row) => {
  const [status, phase, wanted, good] = row;
  const report: any = { ref: REF, status, attempt: { phase }, revision: { wanted } };
  expect(lastGoodByTool(report, [reported(2, '2'), reported(1, '1')])?.revision).toBe(good);
});

it('takes no revision for good whose deploy the portal saw fail', () => {
  const report: any = {
    ref: REF,
    status: 'failing',
    attempt: { phase: 'succeeded' },
    revision: {},
  };
  const failed = recorded(1, 'progressing', { type: 'deploy', outcome: 'failed', revision: '1' });
  expect(lastGoodByTool(report, [reported(2, '2'), reported(1, '1')], [failed])).toBeUndefined();
});
