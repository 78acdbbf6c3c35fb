import type { GraphQLSchema } from 'graphql';
import { Cache } from '../cache/cache.ts';
import { buildSchema } from '../graphql/schema/buildSchema.ts';
import { DEFAULT_SET } from '../kinds/defaultSet.ts';
import { KubeClient } from '../kube/client.ts';
import type { Model } from '../model/model.ts';
import { Catalog } from '../resources/catalog.ts';
import type { GatewayOptions } from './options.ts';

/** The schema that a gateway with these options would serve now. Throws if the cluster cannot be read. */
export async function loadSchema({
  cluster,
  log,
  resources,
  writable,
}: Pick<GatewayOptions, 'cluster' | 'log' | 'resources' | 'writable'>): Promise<GraphQLSchema> {
  const client = new KubeClient(cluster);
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
    await client.close();
  }
}
