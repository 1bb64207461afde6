import { CHECKOUT, CLUSTERS, ENTITIES, SEARCH } from '../__testUtils__/company';
import { servicesWith } from '../__testUtils__/services';

const LINE = 'FATAL dial tcp db.data:5432: connection refused';

async function portal() {
  const services = await servicesWith({
    clusters: CLUSTERS,
    entities: ENTITIES,
    gitopsHealth: { logs: { requireClusterConfirmation: false } },
  });
  const read = jest.spyOn(services.fleet, 'readExcerpt').mockImplementation(async log => {
    const blames = /^production:Pod\/(checkout|search)\//.test(log.pod);
    return { ...log, previous: false, lines: [blames ? LINE : 'starting'] };
  });
  const { queries, viewer } = services;
  return {
    ...services,
    read,
    diagnosis: async () =>
      (await queries.release(viewer, CHECKOUT, undefined, { logLines: true })).release.diagnosis!,
    backends: async () =>
      (await queries.causes(viewer, {})).groups.filter(
        ({ cause }) => cause.shared?.type === 'backend',
      ),
  };
}

describe('the log line of a cause', () => {
  it('is read once, and comes with the run that it is from', async () => {
    const { read, diagnosis } = await portal();
    await diagnosis();
    expect(await diagnosis()).toMatchObject({ logLine: LINE, logs: [{ previous: false }] });
    expect(read).toHaveBeenCalledTimes(1);
  });

  it('is not read for a plain lookup', async () => {
    const { read, entity } = await portal();
    expect((await entity('checkout')).status).toBe('failing');
    expect(read).not.toHaveBeenCalled();
  });

  it('groups the services that blame one backend', async () => {
    const { backends } = await portal();
    expect(await backends()).toMatchObject([
      {
        cause: { logLine: LINE, shared: { name: 'db.data:5432' } },
        releases: [{ ref: CHECKOUT }, { ref: SEARCH }],
      },
    ]);
  });

  it('is neither shown nor used for a caller who may not read logs, though it has been read', async () => {
    const { viewer, diagnosis, backends } = await portal();
    await backends();
    jest.spyOn(viewer, 'logsRefusal').mockResolvedValue('No.');
    expect(JSON.stringify(await diagnosis())).not.toContain('db.data');
    expect(await backends()).toEqual([]);
  });

  it('is left out of an answer if the log hangs', async () => {
    const { read, diagnosis } = await portal();
    read.mockReturnValue(new Promise(() => {}));
    expect(await diagnosis()).toMatchObject({
      reason: 'CrashLoopBackOff',
      logs: [{ previous: true }],
    });
  });
});
