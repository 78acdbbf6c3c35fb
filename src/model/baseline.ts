import generated from './generated/baseline.json' with { type: 'json' };
import type { Definitions } from './jsonSchema.ts';

export interface Baseline {
  /** The structure of the default set's built-in kinds, which every cluster's schema is laid over. */
  definitions: Definitions;
  /** For each short name that several of Kubernetes' packages use, the package that keeps it. */
  owners: Record<string, string>;
  /** The API groups of Kubernetes itself. */
  groups: string[];
}

/** Taken from the sandbox's API server by `npm run generate`. */
export const BASELINE: Baseline = generated;
