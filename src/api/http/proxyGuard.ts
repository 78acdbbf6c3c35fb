/**
 * Where `--auth kubeconfig` is only the default, its rights are for the person who started the gateway, and not for
 * whoever can reach a proxy in front of it. Most proxies say what they are in a header. nginx adds none and rewrites
 * `Host`, so the program at the other end of the connection is looked up too.
 */
import { execFile } from 'node:child_process';
import { readdir, readFile, readlink } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { GateError } from '../../base/errors.ts';

const PROXY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*|x-envoy-.*|cf-connecting-ip)$/;
/** The programs that can pass a request on unmarked, by the names of their processes. */
const PROXY_PROGRAM =
  /^(nginx|openresty|haproxy|envoy|traefik|caddy|httpd|apache2|lighttpd|squid|socat|stunnel4?|ssh|ngrok|cloudflared|tailscaled|docker-proxy)$/;

const peers = new WeakMap<Socket, Promise<string | undefined>>();

export async function refuseProxied({ headers, httpVersion, socket }: IncomingMessage): Promise<void> {
  const header = Object.keys(headers).find((name) => PROXY_HEADER.test(name));
  if (header) throw refusal(`has the header ${header}, so it came through a proxy`);
  if (httpVersion === '1.0') throw refusal('is in HTTP/1.0, as from nginx');
  const lookup = peers.get(socket) ?? (process.platform === 'linux' ? foreignPeer(socket) : proxyByLsof(socket));
  peers.set(socket, lookup);
  const peer = await lookup;
  if (peer) throw refusal(`came from ${peer}`);
}

function refusal(why: string): GateError {
  return new GateError(
    'UNAUTHENTICATED',
    `This request ${why}. Send a Kubernetes token, or start the gateway with --auth kubeconfig to lend it your rights.`,
  );
}

/** Describes the other end of a loopback connection, if that is known to be a proxy or another user's program. */
async function foreignPeer(socket: Socket): Promise<string | undefined> {
  const peer = await peerSocket(socket);
  // A client can send a write and hang up at once, and a closed socket has no owner.
  if (socket.destroyed || peer?.inode === '0') return 'a program that has already hung up';
  if (!peer) return undefined;
  const isOwn = peer.uid === process.getuid?.();
  // Root can read the kubeconfig anyway, and is who relays a Windows browser's requests under WSL.
  if (!isOwn && peer.uid !== 0) return 'a program of another user';
  for (const { pid, name } of await runningProxies()) {
    // Only root can see what root's programs have open.
    if (await hasOpen(pid, `socket:[${peer.inode}]`).catch(() => !isOwn)) return `the proxy ${name}`;
  }
  return undefined;
}

/** The kernel's entry for the other end. Undefined if that is outside this network namespace. */
async function peerSocket({ localPort, remotePort }: Socket): Promise<{ uid: number; inode: string } | undefined> {
  const address = (port = 0): string => `\\w+:${port.toString(16).toUpperCase().padStart(4, '0')}`;
  // After the two addresses come the state, three counters, the uid, a timeout and the inode.
  const row = RegExp(`: ${address(remotePort)} ${address(localPort)} (?:\\S+ +){4}(\\d+) +\\S+ +(\\d+)`);
  for (const table of ['tcp', 'tcp6']) {
    const [, uid, inode] = row.exec(await readFile(`/proc/net/${table}`, 'latin1').catch(() => '')) ?? [];
    if (inode) return { uid: Number(uid), inode };
  }
  return undefined;
}

async function runningProxies(): Promise<{ pid: string; name: string }[]> {
  const pids = (await readdir('/proc')).filter((entry) => /^\d+$/.test(entry));
  const programs = pids.map(async (pid) => ({
    pid,
    name: (await readFile(`/proc/${pid}/comm`, 'utf8').catch(() => '')).trim(),
  }));
  return (await Promise.all(programs)).filter(({ name }) => PROXY_PROGRAM.test(name));
}

async function hasOpen(pid: string, file: string): Promise<boolean> {
  const descriptors = await readdir(`/proc/${pid}/fd`);
  const files = await Promise.all(descriptors.map((each) => readlink(`/proc/${pid}/fd/${each}`).catch(() => '')));
  return files.includes(file);
}

/** For macOS, which has no `/proc`. It sees only the user's own programs, and finds nothing where there is no lsof. */
function proxyByLsof({ remotePort }: Socket): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile('lsof', ['-nP', '+c0', '-Fc', `-iTCP:${remotePort}`], { timeout: 5000 }, (_error, output) => {
      const name = output.match(/(?<=^c).*/gm)?.find((each) => PROXY_PROGRAM.test(each));
      resolve(name && `the proxy ${name}`);
    });
  });
}
