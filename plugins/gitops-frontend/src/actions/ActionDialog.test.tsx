import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { HttpResponse } from 'msw';
import { diagnosis, health, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, failure, mockBackend, show } from '../__testUtils__/portal';
import { DiagnosticsTab } from '../entity/tabs';

const backend = mockBackend();
const plan = {
  action: 'retry',
  release: WEB,
  steps: ['Reset the failure count.'],
  token: 'state-1',
};

async function openDialog(planAnswer: unknown) {
  const advised = diagnosis({ action: { name: 'retry', release: WEB } });
  backend.get(ENTITY_PATH, health([release({ diagnosis: advised })]));
  backend.get('/actions/retry', planAnswer);
  await show(<DiagnosticsTab />);
  await userEvent.click(await screen.findByRole('button', { name: 'Retry web…' }));
  return within(await screen.findByRole('dialog', { name: 'Retry web' }));
}

it('shows the plan, and writes nothing unless confirmed', async () => {
  const posts = backend.post('/actions/retry', {});
  const dialog = await openDialog(plan);

  expect(await dialog.findByText('Reset the failure count.')).toBeVisible();
  await userEvent.click(dialog.getByRole('button', { name: 'Cancel' }));
  expect(screen.queryByRole('dialog')).toBeNull();
  expect(posts).toEqual([]);
});

it('sends the plan that was read once, and shows the outcome after the advice has gone', async () => {
  const progressing = release({ status: 'progressing' });
  backend.get('/release', { release: progressing });
  const posts = backend.post('/actions/retry', () => {
    backend.get(ENTITY_PATH, health([progressing]));
    return { outcome: 'started', message: 'Flux will try again.' };
  });
  const dialog = await openDialog(plan);

  await userEvent.click(await dialog.findByRole('button', { name: 'Retry' }));
  await screen.findByText(/Nothing is broken/);
  expect(await dialog.findByText('Progressing')).toBeVisible();
  expect(dialog.getByText('Flux will try again.')).toBeVisible();
  expect(dialog.queryByRole('button', { name: 'Retry' })).toBeNull();
  expect(posts).toEqual([{ ref: WEB, token: 'state-1' }]);
});

it.each([
  ['by the plan', { ...plan, refusal: 'It is not allowed.' }],
  ['for want of a permission', () => failure(403, 'It is not allowed.')],
])('offers no way on when refused %s', async (_how, answer) => {
  const dialog = await openDialog(answer);

  expect(await dialog.findByRole('status')).toHaveTextContent(/Refused.*It is not allowed\./);
  expect(dialog.getAllByRole('button').map(button => button.textContent)).toEqual(['Close']);
});

it.each([
  [
    () => HttpResponse.json({ outcome: 'refused', message: 'It has moved on.' }, { status: 409 }),
    /Refused\. Nothing was changed\. It has moved on\./,
  ],
  [
    () => failure(502, 'The cluster did not answer.'),
    /The action was not confirmed and may or may not have started, so check the release/,
  ],
])('never reports success for a write that failed (%#)', async (answer, words) => {
  backend.post('/actions/retry', answer);
  const dialog = await openDialog(plan);

  await userEvent.click(await dialog.findByRole('button', { name: 'Retry' }));
  await dialog.findByText(/moved on|did not answer/);
  expect(screen.getByRole('dialog')).toHaveTextContent(words);
});

it('shows progress while the cluster is asked, and the new plan after a stale one', async () => {
  let refuse = () => {};
  const refused = new Promise<void>(resolve => (refuse = resolve));
  const stale = HttpResponse.json({ outcome: 'refused', message: 'Stale.' }, { status: 409 });
  backend.post('/actions/retry', () => refused.then(() => stale));
  const dialog = await openDialog(plan);
  await userEvent.click(await dialog.findByRole('button', { name: 'Retry' }));
  await dialog.findByText('Waiting for the cluster…');

  backend.get('/actions/retry', { ...plan, steps: ['Another step.'], token: 'state-2' });
  refuse();
  await userEvent.click(await dialog.findByRole('button', { name: 'Show the new plan' }));
  expect(await dialog.findByText('Another step.')).toBeVisible();
  expect(dialog.getByRole('button', { name: 'Retry' })).toBeEnabled();
});
