import type { EnumType } from './kind.ts';

/** Scripts switch on these, so there will never be another. */
export const RUN_PHASES = ['PENDING', 'RUNNING', 'SUCCEEDED', 'FAILED', 'SUPERSEDED'] as const;
export type RunPhase = (typeof RUN_PHASES)[number];

export const RUN_PHASE: EnumType = { name: 'RunPhase', values: RUN_PHASES };
