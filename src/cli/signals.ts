import { once } from 'node:events';

/** Aborts on Ctrl-C, SIGTERM or a closed terminal. npm passes a signal on, so a repeat is normal and is ignored. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
