import { signalApiRef } from '@backstage/plugin-signals-react';
import { TestApiProvider } from '@backstage/test-utils';
import { render, screen } from '@testing-library/react';
import useSWR from 'swr';
import { LiveData, newLiveKey } from './LiveData';

it('drops the refresh that a signal asked for when the reader leaves the page', async () => {
  const subscribe = jest.fn().mockReturnValue({ unsubscribe() {} });
  const key = newLiveKey('status');
  const load = jest.fn(async () => 'healthy');
  const Status = () => <>{useSWR(key, load).data}</>;
  const { unmount } = render(
    <TestApiProvider apis={[[signalApiRef, { subscribe }]]}>
      <LiveData>
        <Status />
      </LiveData>
    </TestApiProvider>,
  );
  await screen.findByText('healthy');

  const [[, signal]] = subscribe.mock.calls;
  const rounds = Promise.all([signal(), signal()]);
  unmount();

  await expect(rounds).resolves.toHaveLength(2);
  expect(load).toHaveBeenCalledTimes(2);
});
