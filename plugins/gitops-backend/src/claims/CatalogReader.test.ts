import { CHECKOUT, CLUSTERS, component, ENTITIES, STRAY } from '../__testUtils__/company';
import { servicesWith } from '../__testUtils__/services';

const start = () => servicesWith({ clusters: CLUSTERS, entities: ENTITIES });
const newcomer = component('newcomer', { 'argocd/app-name': 'stray' });
const page = (items: any[], nextCursor?: string) => ({
  items,
  totalItems: items.length,
  pageInfo: { nextCursor },
});

describe('CatalogReader', () => {
  it('reads page by page, only the fields that it needs, and drops what has gone', async () => {
    const { catalog, backstageCatalog, claims } = await start();
    const query = jest
      .spyOn(backstageCatalog, 'queryEntities')
      .mockResolvedValueOnce(page([ENTITIES[1]], 'next'))
      .mockResolvedValueOnce(page([newcomer]));
    expect(await catalog.refresh()).toBe('changed');
    expect(query.mock.calls[1][0]).toMatchObject({
      cursor: 'next',
      fields: expect.not.arrayContaining(['spec', 'metadata.annotations']),
    });
    expect([...claims.entities.refs()]).toEqual([
      'component:default/search',
      'component:default/newcomer',
    ]);
    expect([claims.claimsOn(CHECKOUT).length, claims.claimsOn(STRAY).length]).toEqual([0, 1]);
  });

  it('announces nothing when nothing has changed', async () => {
    const { catalog, claims } = await start();
    const listener = jest.fn();
    claims.onChange(listener);
    expect(await catalog.refresh()).toBe('unchanged');
    await catalog.lookUp('component:default/checkout');
    expect(listener).not.toHaveBeenCalled();
  });

  it('keeps every claim when the catalog fails half way', async () => {
    const { catalog, backstageCatalog, claims } = await start();
    jest
      .spyOn(backstageCatalog, 'queryEntities')
      .mockResolvedValueOnce(page([newcomer], 'next'))
      .mockRejectedValueOnce(new Error('503'));
    expect(await catalog.refresh()).toBe('failed');
    expect([claims.claimsOn(CHECKOUT).length, claims.claimsOn(STRAY).length]).toEqual([1, 0]);
  });

  it('answers for an entity and a System from the index while the catalog is down', async () => {
    const { backstageCatalog, entity, queries, viewer } = await start();
    jest.spyOn(backstageCatalog, 'getEntityByRef').mockRejectedValue(new Error('503'));
    expect(await entity('checkout')).toMatchObject({
      status: 'failing',
      warnings: [expect.stringContaining('catalog is not answering')],
    });
    expect((await queries.entity(viewer, 'system:default/shop')).releases).toHaveLength(3);
    await expect(entity('other')).rejects.toMatchObject({ name: 'ServiceUnavailableError' });
  });

  it('knows a new entity from its first lookup, and an older page does not undo that', async () => {
    const { catalog, backstageCatalog, claims } = await start();
    expect((await catalog.lookUp('component:default/newcomer')).entity).toBeUndefined();
    jest.spyOn(backstageCatalog, 'getEntityByRef').mockResolvedValue(newcomer);
    jest.spyOn(backstageCatalog, 'queryEntities').mockImplementation(async () => {
      await catalog.lookUp('component:default/newcomer');
      return page(ENTITIES);
    });
    await catalog.refresh();
    expect(claims.claimsOn(STRAY)).toHaveLength(1);
  });

  it('reads an entity once for lookups close together', async () => {
    const { backstageCatalog, entity } = await start();
    const read = jest.spyOn(backstageCatalog, 'getEntityByRef');
    await Promise.all([entity('checkout'), entity('checkout')]);
    await entity('checkout');
    expect(read).toHaveBeenCalledTimes(1);
  });
});
