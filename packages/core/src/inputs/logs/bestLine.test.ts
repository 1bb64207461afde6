import { bestLine } from './bestLine';

const frames = '\tat org.example.Pool.open(Pool.java:54)\n'.repeat(3);
const json = (...entries: object[]) => entries.map(entry => JSON.stringify(entry)).join('\n');

describe('bestLine', () => {
  it.each([
    [
      'a Go panic',
      `2026/06/10 12:00:00 ERROR metrics: connection refused
panic: runtime error: index out of range [3] with length 3
[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x6b1c2e]

goroutine 1 [running]:
github.com/pkg/errors.New({0x7a1b20, 0x3})
\t/go/pkg/mod/github.com/pkg/errors/errors.go:102 +0x2e
exit status 2`,
      'panic: runtime error: index out of range [3] with length 3',
    ],
    [
      'Go’s log.Fatal, which has no level',
      '2026/06/10 12:00:00 starting\n2026/06/10 12:00:01 listen tcp :80: bind: permission denied',
      'listen tcp :80: bind: permission denied',
    ],
    [
      'klog',
      'F0610 12:00:01.1 1 main.go:9] lease lost\nE0610 12:00:01.2 1 run.go:4] watch failed',
      'F0610 12:00:01.1 1 main.go:9] lease lost',
    ],
    [
      'logfmt',
      'level=error msg="Error loading config" err="yaml: line 3"\nlevel=info msg="error handler stopped"',
      'level=error msg="Error loading config" err="yaml: line 3"',
    ],
    [
      'zap',
      json(
        { level: 'fatal', msg: 'cannot start', error: 'dial tcp db:5432: i/o timeout' },
        { level: 'error', msg: 'flush failed' },
      ),
      'cannot start: dial tcp db:5432: i/o timeout',
    ],
    [
      'a Java chain of causes',
      `2026-06-10T12:00:00.123Z ERROR 1 --- [main] o.s.boot.SpringApplication : Application run failed
org.springframework.beans.factory.BeanCreationException: Error creating bean with name 'flyway'
${frames}Caused by: org.flywaydb.core.FlywayException: Unable to obtain connection
${frames}Caused by: org.postgresql.util.PSQLException: FATAL: password authentication failed for user "shop"
${frames}\tSuppressed: java.io.IOException: Stream closed
\t... 42 common frames omitted
2026-06-10T12:00:00.200Z  INFO 1 --- [main] c.z.h.HikariDataSource : Shutdown completed.`,
      'Caused by: org.postgresql.util.PSQLException: FATAL: password authentication failed for user "shop"',
    ],
    [
      'an uncaught Java exception',
      `Exception in thread "main" java.lang.IllegalStateException: no broker\n${frames}Caused by: java.net.UnknownHostException: kafka\n${frames}`,
      'Caused by: java.net.UnknownHostException: kafka',
    ],
    [
      'Spring Boot’s report',
      `APPLICATION FAILED TO START\n***\n\nDescription:\n\nWeb server failed to start. Port 8080 was already in use.\n\nAction:\n\nIdentify and stop the process.`,
      'Description: Web server failed to start. Port 8080 was already in use.',
    ],
    [
      'Logstash JSON with a long stack trace',
      json({
        level: 'ERROR',
        message: 'Application run failed',
        stack_trace: `a.b.BeanException: x\n${frames.repeat(60)}Caused by: java.io.FileNotFoundException: /etc/app.yml\n${frames}`,
      }),
      'Caused by: java.io.FileNotFoundException: /etc/app.yml',
    ],
    [
      'Python under Gunicorn',
      `[2026-06-10 12:00:00 +0000] [7] [ERROR] Exception in worker process
Traceback (most recent call last):
  File "/app/main.py", line 3, in <module>
    raise KeyError(key) from None
KeyError: 'DATABASE_URL'
[2026-06-10 12:00:00 +0000] [1] [ERROR] Worker (pid:7) exited with code 3
[2026-06-10 12:00:00 +0000] [1] [ERROR] Shutting down: Master
[2026-06-10 12:00:00 +0000] [1] [ERROR] Reason: Worker failed to boot.`,
      "KeyError: 'DATABASE_URL'",
    ],
    [
      'SQLAlchemy',
      `sqlalchemy.exc.OperationalError: could not translate host name "db" to address\n\n(Background on this error at: https://sqlalche.me/e/20/e3q8)`,
      'sqlalchemy.exc.OperationalError: could not translate host name "db" to address',
    ],
    [
      'Node.js under npm',
      `node:internal/modules/cjs/loader:1228
  throw err;
  ^

Error: Cannot find module 'express'
    at Module._load (node:internal/modules/cjs/loader:1051:27) {
  code: 'MODULE_NOT_FOUND',
}

Node.js v20.11.0
npm error command failed
npm error A complete log of this run can be found in: /root/.npm/_logs/debug-0.log`,
      "Error: Cannot find module 'express'",
    ],
    [
      'pino',
      json(
        { level: 60, msg: 'startup', err: { message: 'connect ECONNREFUSED 10.0.0.5:6379' } },
        { level: 30, msg: 'bye' },
      ),
      'startup: connect ECONNREFUSED 10.0.0.5:6379',
    ],
    [
      'a .NET inner exception',
      `Unhandled exception. System.InvalidOperationException: An exception has been raised.
 ---> Npgsql.NpgsqlException (0x80004005): Failed to connect to 10.0.0.5:5432
   at Npgsql.Internal.NpgsqlConnector.Connect(NpgsqlTimeout timeout)
   --- End of inner exception stack trace ---`,
      '---> Npgsql.NpgsqlException (0x80004005): Failed to connect to 10.0.0.5:5432',
    ],
    [
      '.NET’s console logger',
      'crit: Shop.Startup[0]\n      The signing key has the wrong length\ninfo: Microsoft.Hosting.Lifetime[0]\n      Stopped with error',
      'crit: Shop.Startup[0] The signing key has the wrong length',
    ],
    [
      'Ruby',
      'Exiting\n/app/config/boot.rb:4:in `fetch\': key not found: "REDIS_URL" (KeyError)\n\tfrom bin/rails:3:in `<main>\'',
      '/app/config/boot.rb:4:in `fetch\': key not found: "REDIS_URL" (KeyError)',
    ],
    [
      'Rust',
      "thread 'main' panicked at src/main.rs:9:5:\nno queue configured\nnote: run with `RUST_BACKTRACE=1` to display a backtrace",
      "thread 'main' panicked at src/main.rs:9:5: no queue configured",
    ],
    [
      'nginx',
      '/docker-entrypoint.sh: Configuration complete; ready for start up\nnginx: [emerg] host not found in upstream "api" in /etc/nginx/nginx.conf:12',
      'nginx: [emerg] host not found in upstream "api" in /etc/nginx/nginx.conf:12',
    ],
    [
      'PostgreSQL',
      `2026-06-10 12:00:00.123 UTC [1] FATAL:  database files are incompatible with server
2026-06-10 12:00:00.123 UTC [1] DETAIL:  The data directory was initialized by version 15, which is not supported.
2026-06-10 12:00:00.125 UTC [1] LOG:  database system is shut down`,
      '[1] FATAL: database files are incompatible with server',
    ],
    [
      'MySQL',
      '[ERROR] [MY-012574] [InnoDB] Unable to lock ./ibdata1\n[ERROR] [MY-010119] [Server] Aborting',
      '[ERROR] [MY-012574] [InnoDB] Unable to lock ./ibdata1',
    ],
    [
      'MongoDB',
      json({ s: 'E', msg: 'DBException in initAndListen', attr: { error: 'read-only directory' } }),
      'DBException in initAndListen: read-only directory',
    ],
    [
      'C++',
      "terminate called after throwing an instance of 'IoError'\n  what():  no route",
      'what(): no route',
    ],
    [
      'the JVM',
      'Error occurred during initialization of VM\nToo small maximum heap',
      'Too small maximum heap',
    ],
    ['a script', 'starting\nno license key provided', 'no license key provided'],
    ['Cobra', 'Error: bad port\nUse "app --help" for more on invalid flags', 'Error: bad port'],
    [
      'a Java cause that lacks the address',
      `a.b.SQLException: No answer at db:5432.\n${frames}Caused by: java.net.ConnectException: Connection refused`,
      'a.b.SQLException: No answer at db:5432. Caused by: java.net.ConnectException: Connection refused',
    ],
    ['a shell', 'exec /app/server: exec format error', 'exec /app/server: exec format error'],
    [
      'a flag that Go does not know, above its usage',
      'flag provided but not defined: -prot\nUsage of /app:\n  -strict\n    \tfail on invalid input',
      'flag provided but not defined: -prot',
    ],
    [
      'retries, and a last line that says nothing',
      'WARN connect db:5432: connection refused, retrying\nFATAL giving up after 5 attempts',
      'WARN connect db:5432: connection refused, retrying',
    ],
    ['colours', '\x1b[31mERROR\x1b[0m bad licence\r', 'ERROR bad licence'],
    ['a wait', 'waiting for db:5432\nwaiting for db:5432', 'waiting for db:5432'],
  ])('finds the cause in %s', (_, log, line) => {
    expect(bestLine(log.split('\n'))?.text).toBe(line);
  });

  it.each([
    'INFO registered the error handler',
    'Listening on :8080 with timeout=30s on_error=retry',
    '10.0.0.1 - - [10/Jun/2026:12:00:00 +0000] "GET /error HTTP/1.1" 404 9',
    'Migrated with 0 errors',
    'WARN the flag --old is deprecated',
    'ERROR received SIGTERM',
    'ERROR failed to export traces: connection refused',
    json({ level: 'info', msg: 'user not found' }),
    '',
  ])('finds no cause in %j', line => {
    expect(bestLine([line])).toBeUndefined();
  });

  it('masks a credential, also one that JSON has escaped, and bounds the line', () => {
    const msg = `cannot open password="hunter2hunter2" ${'x '.repeat(9000)}: refused`;
    const { text } = bestLine([json({ level: 'error', msg })])!;
    expect(text).toMatch(/^cannot open .*: refused$/);
    expect(text).not.toContain('hunter2');
    expect(text.length).toBeLessThanOrEqual(400);
  });
});
