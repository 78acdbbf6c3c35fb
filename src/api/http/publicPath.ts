import type { IncomingMessage } from 'node:http';
import { homePrefixOf } from './homePrefix.ts';

/** Segments of URL characters, none of them empty, `.` or `..`: so it can name no other host, and no path above. */
const PLAIN_PATH = /^(\/(?!(\.|%2e){1,2}(\/|$))[\w.~%:@!$&'()*+;=-]+)*$/i;

/**
 * What goes before a route's path in a URL that the client can use: the prefix that a proxy stripped, and then the
 * request's own `/clusters/{name}`. Each of several proxies adds the prefix that it stripped to the header.
 */
export function publicPrefix(request: IncomingMessage): string {
  const stripped = String(request.headers['x-forwarded-prefix'] ?? '')
    .split(',')
    .map((prefix) => prefix.trim().replace(/\/$/, ''))
    .join('');
  return (PLAIN_PATH.test(stripped) ? stripped : '') + (homePrefixOf(request)?.path ?? '');
}
