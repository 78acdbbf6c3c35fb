import { vi } from 'vitest';

/** Repeats a check until it passes, and gives its result. Unlike `expect.poll`, it suits concurrent tests. */
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** Repeats a read until it gives something. */
export const until = (read) => vi.waitUntil(read, { timeout: 60_000, interval: 100 });
