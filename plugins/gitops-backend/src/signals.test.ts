import { mockServices } from '@backstage/backend-test-utils';
import { ChangeSignal } from './signals';

describe('ChangeSignal', () => {
  const publish = jest.fn();
  let signal: ChangeSignal;

  beforeEach(() => {
    jest.useFakeTimers();
    publish.mockReset().mockResolvedValue(undefined);
    signal = new ChangeSignal({ publish }, mockServices.logger.mock());
  });

  afterEach(() => jest.useRealTimers());

  it('sends the first change at once, with no data', () => {
    signal.raise();
    expect(publish.mock.calls).toEqual([
      [{ recipients: { type: 'broadcast' }, channel: 'gitops:changed', message: {} }],
    ]);
    jest.advanceTimersByTime(60_000);
    expect(publish).toHaveBeenCalledTimes(1);
  });

  it('folds a burst into one more signal after it', () => {
    for (let change = 0; change < 100; change++) signal.raise();
    expect(publish).toHaveBeenCalledTimes(1);
    jest.advanceTimersByTime(60_000);
    expect(publish).toHaveBeenCalledTimes(2);
  });

  it('goes on after a failure, and is silent once stopped', async () => {
    publish.mockRejectedValue(new Error('no events backend'));
    signal.raise();
    await jest.advanceTimersByTimeAsync(2000);
    signal.raise();
    signal.raise();
    signal.stop();
    await jest.advanceTimersByTimeAsync(60_000);
    signal.raise();
    expect(publish).toHaveBeenCalledTimes(2);
  });
});
