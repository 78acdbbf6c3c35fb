import type { GraphQLSchema } from 'graphql';
import { buildSchema } from '../api/graphql/schema/buildSchema.ts';
import type { GatewayOptions } from '../api/http/options.ts';
import { Cache } from '../cluster/cache/cache.ts';
import { Connection } from '../cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../cluster/connection/credential.ts';
import { Catalog } from '../cluster/discovery/catalog.ts';
import type { Model } from '../model/model.ts';
import { DEFAULT_SET } from '../plugins/index.ts';

/** The schema that a gateway with these options would serve now. Throws if the cluster cannot be read. */
export async function loadSchema({
  cluster,
  log,
  resources,
  writable,
}: Pick<GatewayOptions, 'cluster' | 'log' | 'resources' | 'writable'>): Promise<GraphQLSchema> {
  const connection = new Connection(cluster);
  const client = connection.as(OWN_CREDENTIAL);
  // A failure is reported once, by the error; the retries' warnings would only repeat it.
  const quiet = log.child({}, { level: 'silent' });
  let latest: Model | undefined;
  const publish = async (model: Model): Promise<void> => {
    latest = model;
  };
  const catalog = new Catalog({
    client,
    cache: new Cache({ client, log }),
    log: quiet,
    definitions: DEFAULT_SET,
    resources,
    writable,
    publish,
  });
  try {
    await catalog.started;
    if (!catalog.loaded || !latest) throw catalog.failure;
    for (const warning of catalog.warnings) log.warn(warning);
    return await buildSchema(latest);
  } finally {
    catalog.stop();
    await connection.close();
  }
}
