import { judgeApplied } from '../__testUtils__/judge';
import { deployment, pod, states, warning } from '../__testUtils__/workloads';
import { maskSecrets } from './mask';

const SECRET = 'Zq7planted9Xk';

describe('maskSecrets', () => {
  it.each([
    'postgres://app:§@db:5432/orders',
    'redis://:§@cache',
    'amqp://app:p@ss/§@broker',
    'https://§@git.example.com/fleet.git',
    'app:§@tcp(db:3306)/orders',
    'password=§ user=app',
    'DB_PASSWORD: §',
    'Server=db;Pwd=§;',
    '{"password":"a §"}',
    '{\\"client_secret\\":\\"§\\"}',
    "api_key => '§'",
    'AWS_SECRET_ACCESS_KEY=§',
    'GET /v1?access_token=§&page=2',
    'X-Amz-Signature=§',
    'token: § was refused',
    'Authorization: Bearer §',
    'authorization: Basic §',
    'running with --db-password §',
    'login failed with password "§"',
    'using password § for app',
    'ghp_§',
    'eyJhbGciOiJIUzI1NiJ9.§.signature',
    '-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----',
    'Env:[]core.EnvVar{core.EnvVar{Name:"DSN", Value:"§"}}',
    '{"name":"DSN","value":"§"}',
  ])('hides the secret in %s', text => {
    expect(maskSecrets(text.replace('§', SECRET))).not.toContain(SECRET);
  });

  it.each([
    'secret "web-env" not found',
    "couldn't find key API_TOKEN in Secret billing/api",
    'failed to fetch oauth token: unexpected status 401',
    'password authentication failed for user "app"',
    'ssh://git@git.example.com/fleet',
    'https://registry.example.com:443/v2/web@sha256:abc',
    'bypass=true, 3 tests passed',
  ])('leaves the evidence in: %s', text => {
    expect(maskSecrets(text)).toBe(text);
  });

  it('is applied to every message on arrival, also to a very long one', async () => {
    const message = `${'x'.repeat(100_000)} dial postgres://app:${SECRET}@db`;
    const broken = pod('web-new-a', states.waiting('CreateContainerError', message));
    const report = JSON.stringify(
      await judgeApplied([...deployment('web', [broken]), warning(broken, 'Failed', message)]),
    );

    expect(report).toContain('postgres://***@db');
    expect(report).not.toContain(SECRET);
    expect(report.length).toBeLessThan(10_000);
  });
});
