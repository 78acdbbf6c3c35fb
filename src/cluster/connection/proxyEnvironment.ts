import { BlockList, isIP } from 'node:net';

/**
 * The proxy that kubectl would use for a URL, or undefined for a direct connection. undici's own reading of these
 * variables differs: it knows no CIDR ranges, sends loopback through the proxy, and falls back to `HTTP_PROXY`.
 */
export function proxyFromEnvironment(url: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const secure = url.protocol === 'https:';
  const proxy = secure ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
  if (!proxy) return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = url.port || (secure ? '443' : '80');
  if (host === 'localhost' || inRange(host, '127.0.0.0/8') || inRange(host, '::1/128')) return undefined;
  const exceptions = (env.NO_PROXY || env.no_proxy || '').toLowerCase().split(',');
  if (exceptions.some((entry) => covers(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry of `NO_PROXY` is `*`, a CIDR range, or an address or domain with an optional port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  if (entry.includes('/')) return inRange(host, entry);
  const withPort = /^\[(.*)\]:(\d+)$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry);
  const name = withPort?.[1] ?? entry;
  if (!name || (withPort && withPort[2] !== port)) return false;
  if (isIP(name)) return inRange(host, `${name}/${isIP(name) === 4 ? 32 : 128}`);
  if (isIP(host)) return false;
  // With a leading "." or "*.", a domain stands for its subdomains only.
  return /^\*?\./.test(name) ? host.endsWith(name.replace('*', '')) : host === name || host.endsWith(`.${name}`);
}

function inRange(host: string, cidr: string): boolean {
  const [address = '', bits = ''] = cidr.split('/');
  const version = isIP(address);
  if (!version || version !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128))
    return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
