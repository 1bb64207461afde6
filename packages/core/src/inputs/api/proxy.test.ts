import { proxyFromEnvironment } from './proxy';

afterEach(() => jest.restoreAllMocks());

function proxyFor(target: string, env: Record<string, string>) {
  jest.replaceProperty(process, 'env', env as NodeJS.ProcessEnv);
  return proxyFromEnvironment(target)?.host;
}

describe('proxyFromEnvironment', () => {
  it.each([
    ['https://api.test', { HTTPS_PROXY: 'http://a:1', https_proxy: 'http://b:1' }, 'a:1'],
    ['https://api.test', { HTTPS_PROXY: '', https_proxy: 'b:1' }, 'b:1'],
    ['https://api.test', { HTTP_PROXY: 'http://a:1' }, undefined],
    ['https://api.test', { HTTPS_PROXY: 'a:1', no_proxy: 'api.test' }, undefined],
    ['http://api.test', { http_proxy: 'socks5://a:1', HTTPS_PROXY: 'b:1' }, 'a:1'],
  ])('takes %s with %j through %s', (target, env, proxy) => {
    expect(proxyFor(target, env)).toBe(proxy);
  });

  it.each([
    ['localhost:6443', '', true],
    ['127.0.0.2', '', true],
    ['[::1]:6443', '', true],
    ['api.corp.test', '*', true],
    ['api.corp.test', 'other, CORP.test ,', true],
    ['api.corp.test', '*.corp.test', true],
    ['corp.test', '.corp.test', false],
    ['megacorp.test', 'corp.test', false],
    ['api.test', 'api.test:443', true],
    ['api.test:6443', 'api.test:443', false],
    ['10.1.2.3:6443', '10.0.0.0/8', true],
    ['10.1.2.3:6443', '10.1.2.3:6443', true],
    ['11.1.2.3', '10.0.0.0/8,2.3,11.0.0.0/99,11.1.2.3/,::/0', false],
    ['[fd00::1]', 'fd00::/8', true],
    ['[fd00::1]:6443', '[fd00::1]:6443', true],
  ])('goes to %s directly with NO_PROXY=%s: %s', (host, NO_PROXY, direct) => {
    expect(proxyFor(`https://${host}`, { HTTPS_PROXY: 'a:1', NO_PROXY }) === undefined).toBe(
      direct,
    );
  });

  it('does not quote a proxy that it cannot use', () => {
    expect(() => proxyFor('https://api.test', { HTTPS_PROXY: 'ftp://me:hunter2@a' })).toThrow(
      /^\$HTTPS_PROXY must be an [^@]+$/,
    );
  });
});
