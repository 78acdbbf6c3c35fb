import type { Dispatcher } from 'undici';

export interface KubeRequest {
  /** Default: GET. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** Default: JSON, or a merge patch for PATCH. */
  contentType?: string;
  /** True for a POST that stores nothing, so that losing its reply is no OUTCOME_UNKNOWN. */
  harmless?: boolean;
  /** How long the server may stay silent, before or during its answer. Default: 60 s; 0 is for ever. */
  idleMs?: number;
  signal?: AbortSignal | undefined;
  /** Told of each answer's HTTP status, and of the texts of its `Warning` headers. */
  onAnswer?(status: number, warnings: string[]): void;
}

/** A GET. */
export type ReadRequest = Pick<KubeRequest, 'path' | 'query' | 'idleMs' | 'signal'>;

export type ResponseBody = Dispatcher.ResponseData['body'];

/** Sends requests to one API server with one Credential. `Connection.as` makes one. Every failure is a GateError. */
export interface KubeClient {
  json<T>(request: KubeRequest): Promise<T>;
  /** Gives the body of a successful answer as a stream. */
  open(request: KubeRequest): Promise<ResponseBody>;
}
