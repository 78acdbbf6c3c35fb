import { pino } from 'pino';
import { afterAll, expect, onTestFinished, TestRunner } from 'vitest';
import { startGateway } from '../../src/gateway/gateway.ts';
import { subscribe } from './subscribe.ts';

/** Runs this after the current test or, at the top of a file, after the file. */
export function cleanUp(stop) {
  if (TestRunner.getCurrentTest()) onTestFinished(stop);
  else afterAll(stop);
}

/** A logger, and the lines that it has written. */
export function memoryLog() {
  const logs = [];
  return { logs, log: pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) }) };
}

/** A gateway in this process, in token mode unless told otherwise. Its own methods call as the administrator. */
export async function gatewayOn(cluster, { kubeconfig = cluster.kubeconfig, ready = true, ...options } = {}) {
  const { log, logs } = memoryLog();
  const gateway = await startGateway({
    port: 0,
    auth: 'token',
    kubeconfig,
    log,
    ...options,
  });
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= gateway.close());
  cleanUp(async () => {
    await close();
    expect(logs.filter(({ msg }) => msg === 'unexpected error')).toEqual([]);
  });
  if (ready) await gateway.ready();
  return { ...gateway, ...clientOf(gateway.url, cluster.tokens.admin), close, logs };
}

/** Calls a gateway with a token, or with none. */
export function clientOf(url, token) {
  /** An object body is sent as JSON. Gives `json` when the answer is JSON. */
  async function rest(method, path, { body, headers, signal } = {}) {
    const isObject = typeof body === 'object' && !(body instanceof Uint8Array);
    const response = await fetch(url + path, {
      method,
      signal,
      body: isObject ? JSON.stringify(body) : body,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(isObject && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.text();
    const json = text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }

  /** The whole result, and the `codes` of its errors. */
  async function graphql(query, variables) {
    const { status, json } = await rest('POST', '/graphql', { body: { query, variables } });
    return { status, ...json, codes: (json.errors ?? []).map((error) => error.extensions?.code) };
  }

  return {
    url,
    token,
    rest,
    graphql,
    as: (other) => clientOf(url, other),
    /** The data of a result that must have no errors. */
    async data(query, variables) {
      const { data, errors } = await graphql(query, variables);
      expect(errors).toBeUndefined();
      return data;
    },
    /** Over 'ws' or 'sse', with the real client. */
    subscribe: (transport, query, variables) => subscribe(transport, { url, token, query, variables }),
    /** The sum of the samples whose line starts with this name and holds each of the labels. */
    async metric(name, labels = {}) {
      const wanted = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
      return (await rest('GET', '/metrics')).text
        .split('\n')
        .filter((line) => line.split(/[{ ]/)[0] === name && wanted.every((label) => line.includes(label)))
        .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
    },
  };
}
