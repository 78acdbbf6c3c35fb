import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { basename, join } from 'node:path';
import { atExit } from './atExit.ts';

/** One program of the control plane, logging to a file in the sandbox's folder. */
export class Daemon {
  readonly #child: ChildProcess;
  readonly #name: string;
  readonly #logPath: string;
  readonly #ended: Promise<unknown>;
  #running = true;

  constructor(program: string, flags: Record<string, string | number | boolean>, folder: string) {
    this.#name = basename(program);
    this.#logPath = join(folder, `${this.#name}.log`);
    const log = openSync(this.#logPath, 'a');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    this.#child = spawn(program, args, { stdio: ['ignore', log, log] });
    closeSync(log);
    const forget = atExit(() => this.#child.kill('SIGKILL'));
    this.#ended = once(this.#child, 'exit')
      .catch(() => {})
      .then(() => {
        this.#running = false;
        forget();
      });
  }

  assertRunning(): void {
    if (!this.#running) throw new Error(`${this.#name} stopped: ${this.lastWords()}`);
  }

  lastWords(): string {
    return readFileSync(this.#logPath, 'utf8').trim().split('\n').slice(-3).join(' ');
  }

  /** The sandbox's data is disposable, so there is nothing to wait for. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
