import { fromEntryRow } from './rows';

it('masks evidence that was stored while its secret was not recognised', () => {
  const message = 'boot failed with DB_PW=hunter2';
  const cause = {
    id: 'auth:main',
    summary: message,
    conditions: [{ message }],
    events: [{ message }],
    logs: [{ lines: ['starting', message] }, { error: 'It is gone.' }],
  };
  const diagnosis = JSON.stringify({ causes: [cause] });
  const row = { subject_id: 'a', seq: 1, at: 1, recorded_at: 1, details: '{}', diagnosis };

  expect(JSON.stringify(fromEntryRow({ ...row, status: 'failing' }).causes)).toBe(
    JSON.stringify([cause]).replaceAll('hunter2', '***'),
  );
});
