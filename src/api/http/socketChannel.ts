// One WebSocket, with bounds on everything that its client can make the gateway hold. Until the client is admitted it
// may send only a few kilobytes. From then on, a message that is still arriving and those that it has not read count
// against its caller. Messages are handed on one at a time, in the caller's turn, and the socket is not read meanwhile.

import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import { GateError } from '../../base/errors.ts';
import type { Hold } from '../../base/heldBytes.ts';
import { limitExceeded } from '../../base/limits.ts';
import { MAX_HEADER_BYTES } from '../../identity/authenticator.ts';
import type { Core } from '../core.ts';
import { BYTES_PER_UNSENT_CHARACTER } from './eventStream.ts';
import { turnToRead } from './requestBody.ts';

export const CLOSE = { goingAway: 1001, policyViolation: 1008, tooBig: 1009, tryAgainLater: 1013 };

const PING_MS = 12_000;
/** How long a client that is cut off has to read the reason. */
const FAREWELL_MS = 1000;
/** A control frame's header, and what a queued write takes besides its bytes. */
const [FRAME_BYTES, BYTES_PER_WRITE] = [6, 512];

export class SocketChannel {
  readonly socket: WebSocket;
  readonly request: FastifyRequest;
  readonly #core: Core;
  readonly #inbox: Buffer[] = [];
  /** Undefined until the client is admitted. */
  #hold: Hold | undefined;
  #arriving = 0;
  #writes = 0;
  #isCutOff = false;

  constructor(socket: WebSocket, request: FastifyRequest, core: Core) {
    this.socket = socket;
    this.request = request;
    this.#core = core;
    request.raw.socket.prependListener('data', ({ length }: Buffer) => {
      this.#arriving += length;
      if (this.#hold) this.#count();
      else if (this.#arriving > MAX_HEADER_BYTES) {
        const message = `Send at most ${MAX_HEADER_BYTES} bytes before connection_ack.`;
        this.#cutOff(new GateError('LIMIT_EXCEEDED', message), CLOSE.tooBig);
      }
    });
    this.#keepAlive();
    socket.once('close', () => this.#hold?.release());
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** To be called once `request.caller` is known. */
  admit(): void {
    if (!this.isOpen) return;
    this.#arriving = 0;
    this.#hold = this.#core.engine.held.open(this.request.caller.id, (reason) => this.#cutOff(reason));
  }

  /** `handle` must not throw. */
  receive(handle: (text: string) => void): void {
    this.socket.on('message', (message: Buffer) => {
      if (this.#hold) this.#arriving = 0;
      if (this.isOpen && this.#inbox.push(message) === 1) void this.#drain(handle);
    });
  }

  /** Resolves when the client has taken it, or has gone. */
  send(text: string): Promise<void> {
    const { limits } = this.#core.options;
    // One socket can carry many subscriptions, each with a message on its way.
    if (this.socket.bufferedAmount > limits.maxUnsentBytes)
      this.close(CLOSE.policyViolation, limitExceeded(limits, 'maxUnsentBytes'));
    if (!this.isOpen) return Promise.resolve();
    return new Promise((resolve) => {
      this.#writes++;
      this.socket.send(text, () => {
        this.#writes--;
        this.#count();
        resolve();
      });
      this.#count();
    });
  }

  /** A close reason holds 123 bytes. */
  close(code: number, failure: GateError): void {
    this.socket.close(code, `${failure.code}: ${failure.message}`.replace(/[^ -~]/g, '?').slice(0, 123));
  }

  async #drain(handle: (text: string) => void): Promise<void> {
    for (let [message] = this.#inbox; message && this.isOpen; [message] = this.#inbox) {
      const turn = turnToRead(this.#hold ? this.request.caller.id : '', message.length);
      if (turn) {
        this.socket.pause();
        await turn;
      }
      handle(message.toString());
      this.#inbox.shift();
    }
    this.#inbox.length = 0;
    this.#count();
    if (!this.#isCutOff) this.socket.resume();
  }

  /** Unlike `close`, this reads no more, and does not wait behind unsent messages or for the client to agree. */
  #cutOff(reason: GateError, code = CLOSE.tryAgainLater): void {
    if (this.#isCutOff) return;
    this.#isCutOff = true;
    this.close(code, reason);
    this.socket.pause();
    setTimeout(() => this.socket.terminate(), this.socket.bufferedAmount > 0 ? 0 : FAREWELL_MS).unref();
  }

  #count(): void {
    const incoming = this.#arriving + (this.#inbox[0]?.length ?? 0);
    try {
      this.#hold?.resize(
        incoming + this.socket.bufferedAmount * BYTES_PER_UNSENT_CHARACTER + this.#writes * BYTES_PER_WRITE,
      );
    } catch (error) {
      this.#cutOff(error as GateError);
    }
  }

  #keepAlive(): void {
    const { socket } = this;
    let answered = true;
    const heard = ({ length }: Buffer): void => {
      if (this.#hold) this.#arriving = Math.max(0, this.#arriving - length - FRAME_BYTES);
    };
    const timer = setInterval(() => {
      if (!answered) socket.terminate();
      else if (this.isOpen) socket.ping();
      answered = false;
    }, PING_MS).unref();
    socket.on('pong', (data) => {
      answered = true;
      heard(data);
    });
    // Only the latest ping is owed an answer, so a client that pings and never reads queues one pong at most.
    let owed: Buffer | undefined;
    let isAnswering = false;
    const answer = (): void => {
      isAnswering = owed !== undefined && this.isOpen;
      if (isAnswering) socket.pong(owed, undefined, answer);
      owed = undefined;
    };
    socket.on('ping', (data) => {
      heard(data);
      owed = data;
      if (!isAnswering) answer();
    });
    socket.once('close', () => clearInterval(timer));
  }
}
