import { createDeferred } from '@backstage/types';
import { seen } from './__testUtils__/observations';
import { testLogger } from './__testUtils__/store';
import { WriteBuffer } from './WriteBuffer';

function setUp(limits?) {
  const batches: any[][] = [];
  const write = jest.fn(async batch => void batches.push(batch));
  const logger = testLogger();
  return { batches, write, logger, buffer: new WriteBuffer({ write, logger, limits }) };
}

it('writes in batches', async () => {
  const { buffer, batches } = setUp();
  for (let n = 0; n < 60; n++) buffer.push(seen(n, 'healthy'));
  await buffer.flush();
  expect(batches.map(batch => batch.length)).toEqual([25, 25, 10]);
});

it("holds back only a release's own changes while its log is read", async () => {
  const { buffer, batches } = setUp();
  const log = createDeferred<any>();
  const [withLog, recovery] = [seen(1, 'failing', 2), seen(2, 'healthy')];
  const another = seen(3, 'failing', 1, { ref: 'prod:Helm/shop/cart' });
  buffer.push(seen(1, 'failing'), log);
  buffer.push(recovery);
  buffer.push(another);
  await buffer.flush();
  expect(batches).toEqual([[another]]);
  log.resolve(withLog);
  await log;
  await buffer.flush();
  expect(batches[1]).toEqual([withLog, recovery]);
});

it('outlasts an outage, and logs it once without the values of the statement', async () => {
  const { buffer, batches, write, logger } = setUp();
  const error = new Error(`insert into "entries" values ('a log line') - Connection terminated`);
  write.mockRejectedValueOnce(error).mockRejectedValueOnce(error);
  buffer.push(seen(1, 'failing'));
  await buffer.flush();
  expect(batches).toEqual([[seen(1, 'failing')]]);
  expect(logger.warn.mock.calls).toEqual([
    ['History is kept in memory until it can be written: Connection terminated'],
  ]);
});

it.each([
  { observations: 2, bytes: 1e6 },
  { observations: 100, bytes: 1_000 },
])('is full at %j, and has room again once it has written', async limits => {
  const { buffer } = setUp(limits);
  buffer.push(seen(1, 'healthy'));
  expect(buffer.isFull).toBe(false);
  buffer.push(seen(2, 'healthy'));
  expect(buffer.isFull).toBe(true);
  await buffer.flush();
  expect(buffer.isFull).toBe(false);
});

it('writes what it has when the backend stops, and says what it could not', async () => {
  const { buffer, batches, write, logger } = setUp();
  buffer.push(seen(1, 'failing'), new Promise(() => {}));
  await buffer.stop();
  expect(batches).toHaveLength(1);

  write.mockRejectedValue(new Error('down'));
  buffer.push(seen(2, 'healthy'));
  await buffer.stop();
  expect(logger.warn).toHaveBeenLastCalledWith('Stopped with 1 changes unrecorded');
});
