import { rootCauses } from '../model';

const release = (name: string, logLine: string, namespace = 'shop') => {
  const ref = `c:Helm/${namespace}/${name}`;
  const logs = [{ pod: `c:Pod/${namespace}/${name}-1` }];
  const diagnosis: any = {
    id: ref,
    status: 'failing',
    release: ref,
    chain: [],
    holdsUp: { count: 0 },
    logs,
    logLine,
    others: [],
  };
  return { ref, diagnosis };
};

describe('services whose log lines blame one backend', () => {
  it.each([
    [
      'dial tcp 10.0.0.5:5432: connect: connection refused',
      'Error: connect ECONNREFUSED 10.0.0.5:5432',
      '10.0.0.5:5432',
    ],
    [
      'main.go:12: dial tcp: lookup db on 10.96.0.10:53: no such host',
      'Caused by: java.net.UnknownHostException: db',
      'db',
    ],
    [
      'connection to server at "db" (10.0.0.5), port 5432 failed: Connection refused',
      'PSQLException: Connection to db:5432 refused.',
      'db:5432',
    ],
    [
      '[7] cannot connect to db:5432: too many clients',
      '[9] cannot connect to db:5432: too many clients',
      'db:5432',
    ],
  ])('are one cause: %s', (first, second, name) => {
    expect(rootCauses([release('web', first), release('cart', second)])).toMatchObject([
      { backend: { name, clients: ['cart', 'web'] }, occurrences: [{}, {}] },
    ]);
  });

  it.each([
    [
      'other backends',
      'dial tcp db:5432: connection refused',
      'dial tcp db:6379: connection refused',
    ],
    [
      'other names at one DNS server',
      'lookup db on 10.96.0.10:53: no such host',
      'lookup mq on 10.96.0.10:53: no such host',
    ],
    [
      'other errors',
      'cannot connect to db:5432: bad password for web',
      'cannot connect to db:5432: bad password for cart',
    ],
    ['each its own Pod', 'dial tcp 127.0.0.1:5432: connection refused'],
    ['no backend', 'FATAL: could not connect to the database: connection refused'],
    ['a line of one library', 'error: pool.go:120 connection refused'],
    [
      'one short name in two namespaces',
      'dial tcp db:5432: connection refused',
      undefined,
      'other',
    ],
  ])('stay apart with %s', (...[, first, second = first, namespace = 'shop']) => {
    expect(rootCauses([release('web', first), release('cart', second, namespace)])).toHaveLength(2);
  });
});
