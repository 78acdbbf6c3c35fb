// wrk takes a fraction of the CPU that autocannon does for an answer, and so does not hold back a very fast server.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findOnPath } from '../src/sandbox/binaries.ts';

export function requireWrk() {
  if (!findOnPath('wrk')) throw new Error('The benchmark needs wrk. On Debian: apt-get install wrk');
}

/** As `rate`, for one POST that repeats. It reads no answer's body, so check one first. */
export async function wrkRate({ url, headers, body }, folder) {
  const script = join(folder, 'post.lua');
  writeFileSync(script, `wrk.method = "POST"\nwrk.body = [==[${body}]==]\n`);
  const headerFlags = Object.entries(headers).flatMap(([name, value]) => ['--header', `${name}: ${value}`]);
  const flags = ['--threads', '1', '--connections', '16', '--script', script, ...headerFlags];
  const run = (seconds) => promisify(execFile)('wrk', [...flags, '--duration', `${seconds}s`, url]);
  await run(1);
  const { stdout } = await run(3);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`${url}: wrong answers\n${stdout}`);
  return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)[1]);
}
