import type { GraphQLSchema } from 'graphql';
import type { GateError } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import type { ChangeSource, OwnStream } from '../../engine/streams/operation.ts';

import type { Model } from '../../model/model.ts';
import type { Splicer } from './splicer.ts';

/** One run of a subscription. */
export interface StreamRun {
  changes: ChangeSource;
  /** Set by a watch field: the response keys under which `upserted` is selected. */
  upsertedKeys?: Set<string>;
  /** Set by a field that is a stream rather than a query to run again. See `textStream`. */
  handOver?: OwnStream;
}

export interface Context {
  execution: Execution;
  stream?: StreamRun | undefined;
  splicer?: Splicer | undefined;
  /** Set by the meter. */
  slowResolvers?: Set<object>;
}

export interface RequestContext extends Context {
  /** The schema of the model that the execution reads by. */
  schema: GraphQLSchema;
  /** Where the request came in. A subscription takes each later schema from there. */
  endpoint: Endpoint;
  /** Shown in errors. A subscription's runs are shared, and so have none. */
  requestId?: string | undefined;
  /** Set while the schema may lack kinds. It then can neither be shown nor prove a document wrong. */
  incomplete?: GateError | undefined;
}

export const GRAPHQL_PATH = '/graphql';
export const SUBGRAPH_PATH = '/subgraph';

/** A URL at which GraphQL is served, with a schema of its own. */
export interface Endpoint {
  path: string;
  served(): Served;
}

export interface Served {
  model: Model;
  schema: GraphQLSchema;
}
