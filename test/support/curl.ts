import { exec } from './exec.ts';

/** Real curl, as a CI step has it. `code` is its exit code. */
export async function curl({ url, token }, method, path, { body, headers = {}, flags = [] } = {}) {
  const all = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }), ...headers };
  const { code = 0, stdout } = await exec('curl', [
    ...['--disable', '--noproxy', '*', '-sS', '--fail-with-body', '-X', method, '-w', '\n%{http_code}', ...flags],
    ...Object.entries(all).flatMap((header) => ['-H', header.join(': ')]),
    ...(body ? ['--data-raw', JSON.stringify(body)] : []),
    url + path,
  ]).catch((error) => (typeof error.code === 'number' ? error : Promise.reject(error)));
  const text = stdout.slice(0, -4);
  return { code, status: Number(stdout.slice(-3)), text, json: text.startsWith('{') ? JSON.parse(text) : undefined };
}
