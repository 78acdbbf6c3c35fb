/** Which samples a demo cluster gets. They differ, so that a query across clusters has something to tell. */
export type Stage = 'prod' | 'staging' | 'dev';

/** A manifest with the least that creating it needs. */
export interface Sample {
  apiVersion: string;
  kind: string;
  metadata: { namespace?: string; name: string; labels?: Record<string, string> };
  spec?: object;
  /** Written after the object, where the sandbox runs no controller that would. */
  status?: object;
}
