import http from 'node:http';
import https from 'node:https';
import { BlockList, isIP } from 'node:net';
import { HttpsProxyAgent } from 'hpagent';
import { HttpProxyAgent } from 'http-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { InputError } from '../../util/errors';

const NEVER_PROXIED = ['localhost', '127.0.0.0/8', '::1'];
const PROXY_PROTOCOLS = ['http:', 'https:', 'socks5:', 'socks5h:'];

/** The proxy that kubectl would take to `target`, by `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. @public */
export function proxyFromEnvironment(target: string): URL | undefined {
  const url = new URL(target);
  const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = readVariable(variable);
  if (!proxy) return undefined;
  const exceptions = [...NEVER_PROXIED, ...readVariable('NO_PROXY').toLowerCase().split(',')];
  if (exceptions.some(entry => isExcepted(url, entry.trim()))) return undefined;
  return parseProxy(proxy, `$${variable}`);
}

/** The error names only `setting`, since the URL may hold a password. */
export function parseProxy(value: string, setting: string): URL {
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (url && PROXY_PROTOCOLS.includes(url.protocol)) return url;
  throw new InputError(`${setting} must be an http://, https:// or socks5:// URL.`);
}

/** An agent for requests to `target`, through the proxy if there is one. @public */
export function createAgent(
  target: string,
  proxy: URL | undefined,
  options: http.AgentOptions = {},
): http.Agent {
  const isPlain = target.startsWith('http:');
  if (!proxy) return isPlain ? new http.Agent(options) : new https.Agent(options);
  if (proxy.protocol.startsWith('socks')) {
    // As with kubectl, it is the proxy that looks the name up.
    return new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), options);
  }
  return isPlain ? new HttpProxyAgent(proxy, options) : new HttpsProxyAgent({ ...options, proxy });
}

function readVariable(name: string): string {
  return (process.env[name] || process.env[name.toLowerCase()] || '').trim();
}

// These are Go's rules. The npm libraries for NO_PROXY know no CIDR ranges, which clusters rely on.
function isExcepted(url: URL, entry: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, port] = (!isIP(entry) && /^(.+):(\d+)$/.exec(entry)) || [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const [host, pattern] = [url.hostname, name].map(each => each.replace(/^\[|\]$/g, ''));
  if (isIP(host)) return isInRange(host, pattern);
  const domain = pattern.replace(/^\*\./, '.');
  if (domain.startsWith('.')) return host.endsWith(domain);
  return domain !== '' && `.${host}`.endsWith(`.${domain}`);
}

function isInRange(address: string, range: string): boolean {
  const [family, width] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, network = '', bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(network) !== isIP(address) || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(address, family);
}
