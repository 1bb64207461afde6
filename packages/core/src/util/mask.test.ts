import fc from 'fast-check';
import { judgeApplied } from '../__testUtils__/judge';
import { deployment, pod, states, warning } from '../__testUtils__/workloads';
import { maskSecrets } from './mask';

const SECRET = 'Zq7planted9Xk';

// Keys and tokens are put together here, so that no scanner takes this file for a leak.
const pem = (edge, kind, end = '') => `-----${edge} ${kind} ${'PRIVATE'} KEY${end}-----`;
const KEY_LINE = SECRET.repeat(5).slice(0, 64);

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
    `${pem('BEGIN', 'RSA')}\n§\n${pem('END', 'RSA')}`,
    'Env:[]core.EnvVar{core.EnvVar{Name:"DSN", Value:"§"}}',
    '{"name":"DSN","value":"§"}',
    '\x1b[36mpassword\x1b[0m=§',
    '\x1b[1;38:5:2mtoken\x1b(B\x1b[m: \x1b[2m§',
    '{"log":"\\u001b[36mpassword\\u001b[0m=§"}',
    'pass\u200bword\u202e=§',
    'HOME=/\0PW=§\0',
    ...`SECRET_KEY_BASE DB_PW PGPASSWORD MYSQL_PWD dbPass STRIPE_KEY API_TOKEN_2 password_prod
      GITHUB_TOKEN_CI spring.datasource.password clientSecret APIKey JSESSIONID _authToken`
      .split(/\s+/)
      .flatMap(name => [`${name}=§`, `${name} = "§ §"`]),
    'client-key-data: §',
    'session=§',
    'redirect=%2F%3Fpassword%3D§',
    '{"tokens":["a","§"]}',
    'Server=db;Password=a §;Pooling=true',
    String.raw`{\"password\":\"a\\\"§\"}`,
    'tls.key: §',
    'DB_PASSWORD_PROD: §',
    'password: correct§ user: app',
    'password=a&§',
    'password: |\n  §\n  §',
    'token="a §',
    "{'password': b'a §'}",
    'config[password]=§',
    '{User:app Password:§}',
    'msg="login with token=§" level=info',
    '--client-secret §',
    '--api-key=§',
    '-storepass §',
    '["--password","§"]',
    "['--token', '§']",
    'curl -u admin:§ https://db',
    'curl -sSu "admin:§"',
    'curl --user=me@corp:§',
    'mysql -p§',
    "mysqldump -h db -u root -p'a §' shop",
    'docker login -u me -p § registry',
    'sshpass -p § ssh db',
    'redis-cli -h cache -a § ping',
    "CREATE USER app IDENTIFIED BY '§'",
    'Authorization: ApiKey §',
    'Authorization: §',
    'Proxy-Authorization: Negotiate §',
    'Authorization: Digest username="me", response="§"',
    'map[Authorization:[SSWS §]]',
    '{"X-Api-Key":["§"]}',
    'Cookie: a=1; session=§',
    'Set-Cookie: id=§; Path=/',
    '{"cookie":"a=1; b=§"}',
    'postgres://me@corp:§@db',
    'postgres://me:§@/shop?host=/run',
    `postgres://me:${'x'.repeat(900)}§@db`,
    'nats://§@host',
    'nats://a:§@one,nats://a:§@two',
    'jdbc:oracle:thin:app/§@db:1521',
    '<password>§</password>',
    '<wsse:Password Type="text">\n a § </wsse:Password>',
    '<apiKey><![CDATA[§]]></apiKey>',
    '<add key="DbPassword" value="§"/>',
    '{"value":"§","name":"DB_PASSWORD"}',
    '{\\"value\\": \\"§\\", \\"name\\": \\"DSN\\"}',
    '- name: DB_PASSWORD\n  value: §',
    'map[name:DB_PASSWORD value:§]',
    ['AGE', 'SECRET', 'KEY', '1§'].join('-'),
    `${pem('BEGIN', 'PGP', ' BLOCK')}\n\n§\n=abcd\n${pem('END', 'PGP', ' BLOCK')}`,
    `§\n§\n${pem('END', 'PGP', ' BLOCK')}\nstarting`,
    `${KEY_LINE}\n${KEY_LINE}\n§==`,
    `12:00:01 INFO ${KEY_LINE}\n12:00:01 INFO ${KEY_LINE}`,
    `${btoa(pem('BEGIN', 'EC')).slice(0, 20)}§`,
    ...['glrt-', 'dckr_pat_', 'SG.§.', 'ya29.', 'whsec_', 'glsa_', 'sk-ant-api03-'].map(
      prefix => `refused ${prefix}§`,
    ),
    ...[
      'hooks.slack.com/services/T0/B0/',
      'hooks.slack.com/triggers/T0/1/',
      'discord.com/api/webhooks/1/',
      'corp.webhook.office.com/webhookb2/a@b/IncomingWebhook/',
      'api.telegram.org/bot1:',
      'chat.googleapis.com/v1/spaces/a/messages?token=',
      'chat.example.com/hooks/§',
    ].map(address => `Post "https://${address}§": EOF`),
  ])('hides the secret in %s', text => {
    const masked = maskSecrets(text.replaceAll('§', SECRET));
    expect(masked).not.toContain(SECRET);
    // A snapshot's messages are masked once more when it is read.
    expect(maskSecrets(masked)).toBe(masked);
  });

  it.each([
    'secret "web-env" not found',
    "couldn't find key API_TOKEN in Secret billing/api",
    'failed to fetch oauth token: unexpected status 401',
    'password authentication failed for user "app"',
    'ssh://git@git.example.com/fleet',
    'https://registry.example.com:443/v2/web@sha256:abc',
    'bypass=true, 3 tests passed',
    'FATAL: password authentication failed for user "shop" (SQLSTATE 28P01)',
    "ERROR 1045 (28000): Access denied for user 'app'@'10.0.0.7' (using password: YES)",
    "couldn't find key password in Secret shop/db",
    'failed to get secret: secrets "db" not found',
    'open /run/secrets/db-password: no such file or directory',
    'open /var/run/secrets/kubernetes.io/serviceaccount/token: permission denied',
    'spec.password: Required value',
    'invalid token: expired',
    `failed to get secret 'flux-system/git-auth': Secret "git-auth" not found`,
    'cannot read "db-password": secrets "db-password" is forbidden',
    'failed to refresh token: oauth2: "invalid_grant"',
    'sh: DB_PASSWORD: parameter not set',
    '--- PASS: TestLogin (0.00s)',
    'failed to fetch anonymous token: 403 Forbidden',
    'pull access denied, repository does not exist or may require authorization: server message: insufficient_scope: authorization failed',
    `Back-off pulling image "registry.example.com:5000/shop/auth:1.2@sha256:${'3f'.repeat(32)}"`,
    'Failed to pull image "ghcr.io/shop/token:main-4f2a9c1": not found',
    'Pulling image "auth:1.2.3"',
    `docker-pullable://nginx@sha256:${'3f'.repeat(32)}`,
    `oci://registry:5000/charts/web@sha256:${'3f'.repeat(32)}`,
    `container id ${'3f'.repeat(32)}`,
    'ssh://git@git.example.com:22/fleet: main@sha1:4f2a9c1',
    'dial tcp auth:8080: connect: connection refused',
    'Get "http://token-service:9000/healthz": context deadline exceeded',
    'User "system:serviceaccount:auth:web" cannot list resource "secrets" in API group ""',
    'secretName=web-tls PASSWORD_FILE=/run/db token_url=https://id/token max_tokens=100',
    'auth=true PWD=/app PUBLIC_KEY=abc key=node-role',
    '{"password":"","user":"app"}',
    'MountVolume.SetUp failed for volume "token" : failed to sync secret cache: timed out',
    'Bearer authentication failed',
    'error: --password is required, or use --password-file /run/db',
    'usage: login <token> [options]',
    'docker run -u 1000:1000 -p 80:80 web; mkdir -p /data; mysql -P 3306 -p shop',
    'SyntaxError: Unexpected token \'<\', "<html>" is not valid JSON',
    'npm_config_cache is not writable',
    'ExternalSecret/shop/db-secret dry-run failed: no matches for kind "ExternalSecret"',
    'failed calling webhook "validate.externalsecret.external-secrets.io": EOF',
    '0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }',
  ])('leaves the evidence in: %s', text => {
    expect(maskSecrets(text)).toBe(text);
  });

  it('keeps what stands around a secret', () => {
    expect(maskSecrets('{"user":"app","password":"a b","db":"shop"} failed')).toBe(
      '{"user":"app","password":"***","db":"shop"} failed',
    );
    expect(maskSecrets('GET /v1?password=abc&page=2: 401')).toBe(
      'GET /v1?password=***&page=2: 401',
    );
  });

  it('still finds a secret after a long run of what its patterns begin with', () => {
    const parts = String.raw`a A 1 - . : = " ' \ / @ < > [ :// password token value name cookie
      authorization --x -u -p mysql eyJ -----BEGIN -----END`.split(/\s+/);
    const part = fc.constantFrom(...parts, ' ', '\n', '\x1b[', '\x1b]');
    for (const unit of fc.sample(fc.array(part, { minLength: 1, maxLength: 3 }), {
      seed: 1,
      numRuns: 60,
    })) {
      const run = unit.join('').repeat(200_000 / unit.join('').length);
      expect(maskSecrets(`${run}\n db://app:${SECRET}@db`)).not.toContain(SECRET);
    }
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
