import { judgeApplied } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import { condition, deployment, pod, states, warning } from '../__testUtils__/workloads';

const REFUSED = 'Get "http://10.0.0.5:8080/": dial tcp 10.0.0.5:8080: connect: connection refused';
const http = (rest = {}, timing = {}) => ({
  httpGet: { port: 8080, path: '/', ...rest },
  ...timing,
});
const killed = (exitCode, seconds, reason = 'Error') => ({
  ...states.crashing(),
  lastState: {
    terminated: { exitCode, reason, startedAt: ago(`${60 + seconds}s`), finishedAt: ago('60s') },
  },
});

/** An event is its message, and optionally its age and container. */
async function diagnose(state, probes, events: string[][], rest = {}) {
  const container = { name: 'app', ports: [{ name: 'http', containerPort: 8080 }], ...probes };
  const one = pod('web-new-a', state, { spec: { containers: [container] } });
  const warnings = events.map(([message, age = '65s', name = 'app']) =>
    warning(one, 'Unhealthy', message, age, {
      count: 3,
      involvedObject: {
        kind: 'Pod',
        namespace: 'shop',
        name: 'web-new-a',
        fieldPath: `spec.containers{${name}}`,
      },
    }),
  );
  return (await judgeApplied(deployment('web', [one], rest), warnings)).diagnosis!;
}

describe('a container that a probe kills', () => {
  it.each([
    [
      http({ port: 8081 }),
      REFUSED,
      'port 8081 is probably wrong, since the Pod declares 8080 (http)',
    ],
    [
      http({ port: 'web' }),
      'strconv.Atoi: parsing "web": invalid syntax',
      'port web is probably wrong',
    ],
    [
      http({ scheme: 'HTTPS' }),
      'http: server gave HTTP response to HTTPS client',
      'does not answer in HTTPS',
    ],
    [http(), 'malformed HTTP response "\\x00"', 'protocol is probably wrong'],
    [http(), 'HTTP probe failed with statuscode: 415', 'protocol is probably wrong'],
    [{ grpc: { port: 8080 } }, 'failed to connect service', 'or the port does not serve gRPC'],
    [http({}, { periodSeconds: 1 }), REFUSED, 'too early (initialDelaySeconds is 0)'],
    [http(), 'HTTP probe failed with statuscode: 404', 'path is probably wrong'],
    [http({ port: 'http' }), REFUSED, 'gives up after 30 s, which may be too early'],
    [http(), 'context deadline exceeded', 'timeout of 1 s'],
    [http({ port: 9090 }), 'HTTP probe failed with statuscode: 500', '500 (CrashLoopBackOff'],
    [{ exec: { command: ['check'] } }, 'no lock', 'no lock (CrashLoopBackOff'],
  ])('with %j and "%s" says: %s', async (livenessProbe, error, mistake) => {
    const { summary, reason } = await diagnose(killed(143, 28), { livenessProbe }, [
      [`Liveness probe failed: ${error}`],
    ]);
    expect(summary).toContain(`keeps being killed because its liveness probe fails: ${error}`);
    expect(summary).toContain(mistake);
    expect(reason).toBe('CrashLoopBackOff');
  });

  const failed = `Liveness probe failed: ${REFUSED}`;
  it.each([
    ['exits with its own code on SIGTERM', killed(2, 30), [[failed]], 'killed because'],
    ['ignores SIGTERM', killed(137, 58), [[failed]], 'killed because'],
    ['has only a throttled event', killed(0, 30), [[failed, '5m']], 'killed because'],
    ['hangs after some minutes', killed(143, 300), [[failed]], 'killed because'],
    ['has no event left', killed(143, 30), [], 'killed, probably because'],
    ['crashes before the probe could kill it', killed(1, 12), [[failed]], 'keeps crashing'],
    ['exits before the probe could kill it', killed(0, 5), [[failed]], 'keeps exiting'],
    ['crashes long after a failed probe', killed(1, 200), [[failed]], 'keeps crashing'],
    ['crashes with no failed probe', killed(1, 30), [], 'keeps crashing'],
    [
      'crashes while another fails its probe',
      killed(1, 30),
      [[failed, '65s', 'proxy']],
      'keeps crashing',
    ],
    ['runs out of memory', killed(137, 30, 'OOMKilled'), [[failed]], 'out of memory'],
  ])('is told from a crash when it %s', async (_, state, events, said) => {
    expect((await diagnose(state, { livenessProbe: http() }, events)).summary).toContain(said);
  });

  const [grpc, tcp] = [{ grpc: { port: 8080 } }, { tcpSocket: { port: 8080 } }];
  it.each([
    [http(), grpc, 'Get "http://10.0.0.5:8080/": EOF', true],
    [http(), tcp, 'read: connection reset by peer', true],
    [grpc, http(), 'failed to connect service', true],
    [http(), http(), 'read: connection reset by peer', false],
    [http(), grpc, REFUSED, false],
    [grpc, http(), 'service unhealthy (responded with "NOT_SERVING")', false],
  ])(
    'compares the protocol of %j with that of %j, after %s',
    async (livenessProbe, readinessProbe, error, isWrong) => {
      const { summary } = await diagnose(killed(143, 28), { livenessProbe, readinessProbe }, [
        [`Liveness probe failed: ${error}`],
      ]);
      expect(summary.includes('protocol is probably wrong')).toBe(isWrong);
    },
  );

  it.each([
    ['61s', 'killed because'],
    ['3m', 'keeps crashing'],
  ])('that has its own exit code, and last failed the probe %s ago: %s', async (age, said) => {
    const events = [['Liveness probe failed: HTTP probe failed with statuscode: 500', age]];
    expect((await diagnose(killed(2, 200), { livenessProbe: http() }, events)).summary).toContain(
      said,
    );
  });

  it('names the startup probe, and the error that is not just the restart', async () => {
    const { summary } = await diagnose(
      killed(143, 30),
      { startupProbe: http(), livenessProbe: http() },
      [
        [`Startup probe failed: ${REFUSED}`, '5s'],
        ['Startup probe failed: HTTP probe failed with statuscode: 503'],
      ],
    );
    expect(summary).toContain('its startup probe fails: HTTP probe failed with statuscode: 503');
  });
});

describe('a container that is not ready', () => {
  const failed = [[`Readiness probe failed: ${REFUSED}`], ['Liveness probe failed: other', '1s']];
  it.each([
    [http({ port: 81 }), failed, 'connection refused; the probe’s port 81 is probably wrong'],
    [http({ port: 81 }), [], 'readiness probe; the probe’s port 81 is probably wrong'],
    [http(), failed, 'connection refused.'],
  ])('with %j gives the probe’s error', async (readinessProbe, events, said) => {
    expect((await diagnose(states.unready('1h'), { readinessProbe }, events)).summary).toContain(
      said,
    );
  });

  it('names a delay that is longer than the progress deadline', async () => {
    const readinessProbe = http({}, { initialDelaySeconds: 3600 });
    const overdue = {
      status: { conditions: [condition('Progressing', 'False', 'ProgressDeadlineExceeded')] },
    };
    const { summary } = await diagnose(states.unready('11m'), { readinessProbe }, [], overdue);
    expect(summary).toContain('after 3600 s (initialDelaySeconds)');
  });
});
